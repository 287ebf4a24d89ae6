// The links and images of a Markdown page that lead to files beside it.
import { posix } from 'node:path';
import { marked } from 'marked';

export interface Link {
  /** From the same root as the page's own path, with no anchor. */
  readonly path: string;
  /** The link as it stands in the page, and the words that it shows. Absent where it is written in HTML. */
  readonly markdown?: { readonly raw: string; readonly text: string };
}

export function isPage(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}

export function linksIn(page: string, text: string): Link[] {
  const links: Link[] = [];
  const add = (target: string, markdown?: Link['markdown']): void => {
    const [file = ''] = target.split(/[#?]/);
    if (file === '' || /^([a-z][a-z\d+.-]*:|\/)/i.test(file)) return;
    const path = posix.join(posix.dirname(page), unescaped(file).replaceAll('\\', '/')).replace(/\/$/, '');
    links.push({ path, ...(markdown && { markdown }) });
  };
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'link' || token.type === 'image') add(token.href, { raw: token.raw, text: token.text });
    if (token.type !== 'html') return;
    const attributes = token.raw
      .replace(/<!--.*?-->/gs, '')
      .matchAll(/\b(?:src|href)\s*=\s*(?:(["'])(.*?)\1|([^\s>]+))/gi);
    for (const [, , quoted, bare] of attributes) add(quoted ?? bare ?? '');
  });
  return links;
}

/** A link to what is not there becomes its words. */
export function withoutDeadLinks(page: string, text: string, exists: (path: string) => boolean): string {
  return linksIn(page, text).reduce(
    (mended, { path, markdown }) =>
      markdown && !exists(path) ? mended.replaceAll(markdown.raw, () => markdown.text) : mended,
    text,
  );
}

function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    // A name such as `100%.png` is meant as it stands.
    return path;
  }
}
