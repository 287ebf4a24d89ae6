const LANGUAGES = 'en de fr es pt it nl ca sv da nb fi pl cs sk hu ro ru uk el tr'.split(' ');

let months: Map<string, number> | undefined;

/** `Freitag, 12. Februar 2027, 23:58` as `2027-2-12 23:58`. What it cannot read comes back as it is. */
export function inDigits(text: string): string {
  months ??= monthNames();
  const [, before = '', clock] = /^(.*?)(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)$/i.exec(text) ?? [];
  const words = before.toLowerCase().match(/\p{L}+/gu) ?? [];
  const month = words.map((word) => months?.get(word)).findLast(Boolean);
  const [year, day] = [/\b\d{4}\b/.exec(before)?.[0], /\b\d\d?\b/.exec(before)?.[0]];
  const eastern = /(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]/.exec(before)?.slice(1);
  const date = eastern ?? [year, month, day];
  return date.every(Boolean) ? `${date.join('-')} ${clock}` : text;
}

/** Both as a month is called, and as it stands in a date. */
function monthNames(): Map<string, number> {
  const formats = LANGUAGES.flatMap((language) =>
    [undefined, 'numeric' as const].map(
      (day) => new Intl.DateTimeFormat(language, { month: 'long', day, timeZone: 'UTC' }),
    ),
  );
  const names = formats.flatMap((format) =>
    Array.from({ length: 12 }, (_, month): [string, number] => {
      const name = format.formatToParts(Date.UTC(2000, month, 15)).find(({ type }) => type === 'month')?.value ?? '';
      return [
        name
          .toLowerCase()
          .match(/\p{L}+/gu)
          ?.at(-1) ?? '',
        month + 1,
      ];
    }),
  );
  return new Map(names);
}
