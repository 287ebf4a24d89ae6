import { printable } from '../printable.ts';

/** Markup that is safe to put in a page. Only `html` makes it from text. */
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Html | string | number | undefined | false | readonly Part[];

/** Escapes every value that is not itself markup. A line break in the template, with its indent, is dropped. */
export function html(strings: TemplateStringsArray, ...parts: readonly Part[]): Html {
  return new Html(strings.map((string, index) => string.replace(/\n\s*/g, '') + render(parts[index])).join(''));
}

/** Fit for HTML and XML, in an element or an attribute. */
export function escapeMarkup(text: string): string {
  // The last two would start a workflow command, should the file be printed in GitHub's log.
  return printable(text).replace(
    /[&<>"']|:(?=:)|(?<=##)\[/g,
    (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`,
  );
}

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

function render(part: Part): string {
  if (part === undefined || part === false) return '';
  if (part instanceof Html) return part.source;
  return typeof part === 'object' ? part.map(render).join('') : escapeMarkup(String(part));
}
