/** The same SQL for Flink and for DuckDB. `duck` is undefined where no batch query means the same. */
export interface Sql {
  readonly flink: string;
  readonly duck: string | undefined;
}

export type Fragment = Sql | string | number;

export function dialects(flink: Fragment, duck: Fragment | undefined): Sql {
  return { flink: lift(flink).flink, duck: duck === undefined ? undefined : lift(duck).duck };
}

export function flinkOnly(flink: Fragment): Sql {
  return dialects(flink, undefined);
}

export function list(fragments: readonly Fragment[], separator: string = ', '): Sql {
  const parts = fragments.map(lift);
  const portable = parts.every((part) => part.duck !== undefined);
  return {
    flink: parts.map((part) => part.flink).join(separator),
    duck: portable ? parts.map((part) => part.duck).join(separator) : undefined,
  };
}

export function sql(texts: TemplateStringsArray, ...fragments: readonly Fragment[]): Sql {
  return list(
    texts.flatMap((text, index) => [text, fragments[index] ?? '']),
    '',
  );
}

export function minutes(count: number): string {
  return `INTERVAL '${count}' MINUTE`;
}

function lift(fragment: Fragment): Sql {
  return typeof fragment === 'object' ? fragment : { flink: String(fragment), duck: String(fragment) };
}
