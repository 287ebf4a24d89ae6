import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';

/**
 * Lets in only the person who started the server. Any page in their browser can send requests to 127.0.0.1, under its
 * own name too, and every other server on this machine is the same site to a cookie.
 */
export function guard(token: string, hostOf: () => string): MiddlewareHandler {
  const isToken = (text: string = ''): boolean =>
    Buffer.byteLength(text) === token.length && timingSafeEqual(Buffer.from(text), Buffer.from(token));
  return async (c, next) => {
    const host = hostOf();
    // Cookies do not tell ports apart, and two courses may be open at once.
    const cookie = `rowkind-${host.split(':')[1]}`;
    const origin = c.req.header('origin');
    const reads = c.req.method === 'GET' || c.req.method === 'HEAD';
    const ownPage = ['same-origin', 'none'].includes(c.req.header('sec-fetch-site') ?? 'none');
    const hasToken = isToken(c.req.query('token'));
    const known = hasToken || (ownPage && isToken(getCookie(c, cookie)));
    const rightOrigin = origin === undefined ? reads : origin === `http://${host}`;
    if (!known || !rightOrigin || c.req.header('host') !== host) {
      return c.text('Open the address that grade open printed, with its token.\n', 403);
    }
    if (hasToken) setCookie(c, cookie, token, { httpOnly: true, sameSite: 'Strict' });
    return next();
  };
}
