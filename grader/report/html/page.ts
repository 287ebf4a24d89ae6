import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { inertJson } from '../printable.ts';
import { escapeMarkup } from './markup.ts';
import type { PageData } from './page-data.ts';

/**
 * One file that loads nothing. Its policy lets only our own script and style run, whatever the data holds.
 * `plain` is for a viewer that runs no script, such as a mail program's.
 */
export function page(title: string, data: PageData, plain: string): string {
  const [script, style] = [built('report.generated.js'), built('report.generated.css')];
  const json = inertJson(JSON.stringify(data)).replaceAll('<', '\\u003c').replaceAll('>', '\\u003e');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${digest(style)}'; script-src '${digest(script)}'">
<title>${escapeMarkup(title)}</title>
<style>${style}</style>
</head>
<body>
<noscript><pre>${escapeMarkup(plain)}</pre></noscript>
<div id="root"></div>
<script type="application/json" id="data">${json}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}

/** The build makes these from view/. They are files of their own, so that no other format pays for loading them. */
function built(file: string): string {
  return readFileSync(new URL(file, import.meta.url), 'utf8');
}

function digest(text: string): string {
  return `sha256-${createHash('sha256').update(text).digest('base64')}`;
}
