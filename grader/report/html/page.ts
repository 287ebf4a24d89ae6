import { createHash } from 'node:crypto';
import { Html, html } from './markup.ts';
import { STYLE } from './style.ts';

/** One file that loads nothing. Its policy lets only our own script and style run, whatever the body holds. */
export function page(title: string, body: Html, script: string): string {
  const policy = `default-src 'none'; style-src '${digest(STYLE)}'; script-src '${digest(script)}'`;
  const markup = html`
    <!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <title>${title}</title>
        <style>${new Html(STYLE)}</style>
      </head>
      <body>${body}<script type="module">${new Html(script)}</script></body>
    </html>`;
  return `${markup.source}\n`;
}

function digest(text: string): string {
  return `sha256-${createHash('sha256').update(text).digest('base64')}`;
}
