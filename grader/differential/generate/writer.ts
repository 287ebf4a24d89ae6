import { Dice } from './dice.ts';
import { OPERATORS, WEIGHTED } from './operators/index.ts';
import { type Context, type Relation, sharesTables } from './relation.ts';
import { dialects, type Sql, sql } from './sql.ts';
import { STREAMS, tableRelation } from './tables.ts';

export type Layout = 'subqueries' | 'ctes' | 'views';

const TRIES = 12;

/** Holds the names and definitions of one query while its operators are written. */
export class Writer {
  readonly #layout: Layout;
  readonly #names = new Map<Relation, string>();
  #count = 0;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  context(dice: Dice, careless: boolean = false): Context {
    return {
      dice,
      careless,
      freshName: (prefix) => `${prefix}${++this.#count}`,
      from: (relation) =>
        this.#layout === 'subqueries' && !relation.isTable ? sql`(${relation.sql})` : this.#named(relation),
      named: (relation) => this.#named(relation),
      other: (first, test = () => true) => this.#other(dice, first, test),
    };
  }

  /** The query with the definitions that it uses: views before it, or else a WITH clause in it. */
  finish(query: string): { views: string[]; query: string } {
    const used: [string, string][] = [];
    for (const [relation, name] of [...this.#names].reverse()) {
      const mention = new RegExp(`\\b${name}\\b`);
      if (mention.test(query) || used.some(([, text]) => mention.test(text))) used.unshift([name, relation.sql.flink]);
    }
    if (this.#layout !== 'ctes' || used.length === 0)
      return { views: used.map(([name, text]) => `CREATE VIEW ${name} AS ${text}`), query };
    return { views: [], query: `WITH ${used.map(([name, text]) => `${name} AS (${text})`).join(',\n')}\n${query}` };
  }

  #named(relation: Relation): Sql {
    const name = relation.isTable ? relation.sql.flink : (this.#names.get(relation) ?? `v${++this.#count}`);
    if (!relation.isTable) this.#names.set(relation, name);
    return dialects(name, sql`(${relation.sql})`);
  }

  #other(dice: Dice, first: Relation, test: (relation: Relation) => boolean): Relation | undefined {
    const mayShare = dice.chance(12);
    for (let tries = 0; tries < TRIES; tries++) {
      const table = tableRelation(dice.pick(STREAMS));
      const inner = new Dice(`${dice.below(2 ** 30)}`);
      const relation = dice.extra(40)
        ? OPERATORS[inner.pick(WEIGHTED)][0](table, { ...this.context(inner), other: () => undefined })
        : table;
      if (relation && test(relation) && (mayShare || !sharesTables(first, relation))) return relation;
    }
    return undefined;
  }
}
