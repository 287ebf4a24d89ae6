import { printable } from '../printable.ts';

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

/** Fit for HTML and XML, in an element or an attribute. */
export function escapeMarkup(text: string): string {
  // The last two would start a workflow command, should the file be printed in GitHub's log.
  return printable(text).replace(
    /[&<>"']|:(?=:)|(?<=##)\[/g,
    (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`,
  );
}
