// The texts that the search tries.

const LONG = 'a long text, '.repeat(24);

/** Empty and long; what reads as another type; what code takes for a separator, a wildcard or a built-in name. */
export const EDGE_TEXTS: readonly string[] = [
  ...['', '', '', ' ', `${LONG}and more`, 'two\nlines', 'a\tb'],
  ...['null', 'NULL', 'undefined', '0', '007', '-1.50', 'constructor', '__proto__'],
  ...["it's", '"a"', 'a,b', 'a|b', 'a:b;c', 'a-b/c.d', 'a_%', 'a\\b', '/a/?b=c#d', 'Zoë 東京 😀'],
];

/** Texts that are equal but for letter case, spaces or accents, in their start or end, as numbers, or in Java's hash. */
export function alikeTexts(text: string): string[] {
  const reversed = [...text].reverse().join('');
  const others = [`${LONG}1`, `${LONG}2`, 'Aa', 'BB', 'cafe', 'café', 'cafe\u0301', '1', '01'];
  return [...textsAround(text), ` ${text}`, `${text}y`, reversed, ...others];
}

export function textsAround(text: string): string[] {
  const capitalised = text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
  const shorter = [...text].slice(0, -1).join('');
  const others = [text.toUpperCase(), text.toLowerCase(), capitalised, `${text} `, `${text}x`, `x${text}`, shorter];
  const sameHash = text.replace(/([!-~])([ -_])$/, (_, a, b) =>
    String.fromCharCode(a.charCodeAt(0) - 1, b.charCodeAt(0) + 31),
  );
  others.push(`x\n${text}`, sameHash);
  return [text, text, text, ...new Set(others.filter((other) => other !== text))];
}

/** As long as a limit and a little longer. The longer two differ only in their last character. */
export function textsOfLength(length: number): string[] {
  const text = 'abcdefghij'.repeat(length / 10 + 1).slice(0, length);
  return [text, `${text}1`, `${text}2`];
}
