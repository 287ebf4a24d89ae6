import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { formatSize } from '../course/limits.ts';
import { UsageError } from '../model/errors.ts';
import { guard } from './guard.ts';
import { MAX_REQUEST_BYTES } from './limits.ts';
import { apiRoutes, type Settings } from './routes.ts';
import { Runner } from './runner.ts';

const LOOPBACK = '127.0.0.1';

const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>rowkind</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/workbench.css">
<script type="module" src="/workbench.js"></script>
</head>
<body></body>
</html>
`;

/** Only our own script runs, and nothing is fetched from elsewhere. The editor writes its styles into the page. */
const POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  connectSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ['data:'],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

export interface Workbench {
  /** With the token. */
  readonly address: string;
  close(): Promise<void>;
}

/** With port 0, it takes any that is free. */
export async function startWorkbench(settings: Settings, port: number): Promise<Workbench> {
  const token = randomBytes(24).toString('hex');
  const runners = { editor: new Runner(), progress: new Runner() };
  let host = '';

  const app = new Hono();
  // A referrer of our own keeps the `Origin` of our own requests, which some browsers would otherwise send as null.
  app.use(
    secureHeaders({ contentSecurityPolicy: POLICY, referrerPolicy: 'same-origin', strictTransportSecurity: false }),
  );
  app.use(guard(token, () => host));
  const tooLarge = { problem: `This is over the limit of ${formatSize(MAX_REQUEST_BYTES)}. Shorten it.` };
  app.use(bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError: (c) => c.json(tooLarge, 413) }));
  app.use((c, next) => {
    c.header('cache-control', 'no-store');
    return next();
  });
  app.get('/', (c) => c.html(PAGE));
  for (const [extension, type] of Object.entries({ js: 'text/javascript', css: 'text/css' })) {
    const content = readFileSync(new URL(`./workbench.generated.${extension}`, import.meta.url), 'utf8');
    app.get(`/workbench.${extension}`, (c) => c.body(content, 200, { 'content-type': `${type}; charset=utf-8` }));
  }
  app.route('/api', apiRoutes(settings, runners));
  app.onError((error, c) =>
    c.json({ problem: error.message }, error instanceof UsageError || error instanceof SyntaxError ? 400 : 500),
  );

  const server = createServer(getRequestListener(app.fetch));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : (error as Error).message;
    throw new UsageError(`Cannot listen on port ${port}: ${reason}. Give another with --port, or leave that out.`);
  }
  host = new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`).host;
  return {
    address: `http://${host}/?token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all(Object.values(runners).map((runner) => runner.close()));
    },
  };
}
