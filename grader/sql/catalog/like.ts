import type { Place } from '../../model/errors.ts';
import { InvalidSubmission, unsupported } from '../../model/errors.ts';
import { suggest } from '../../model/suggest.ts';
import type { Table } from '../../model/table.ts';
import type { CreateTable, Name, Statement } from '../syntax/ast.ts';
import { parseColumnDefinition } from '../syntax/parse.ts';

type Parts = Pick<CreateTable, 'columns' | 'primaryKeys' | 'watermarks' | 'options' | 'partitionKeys'>;

/** Writes out each `CREATE TABLE … LIKE`, so that whatever reads the script sees whole tables. */
export function withoutLike(statements: readonly Statement[], inputs: readonly Table[]): Statement[] {
  const declared = new Map<string, CreateTable>();
  return statements.map((statement) => {
    if (statement.kind === 'drop') declared.delete(statement.name.text);
    if (statement.kind !== 'create-table') return statement;
    const { like, ...own } = statement;
    let table: CreateTable = own;
    if (like) {
      const name = like.path.at(-1) ?? '';
      const given = inputs.find((input) => input.name === name && !input.declaredByStudent);
      const source = declared.get(name) ?? (given && partsOf(given, like.place));
      if (!source) {
        const names = [...inputs.map((input) => input.name), ...declared.keys()];
        const message = `LIKE copies a table, and there is none called ${name}. ${suggest(name, names)}`;
        throw new InvalidSubmission('unknown-table', message, like.place);
      }
      if (declared.get(name)?.as) throw unsupported('LIKE a table that AS created', like.place);
      table = { ...own, ...merged(source, own, like.choices) };
    }
    declared.set(table.name.text, table);
    return table;
  });
}

function partsOf({ definitions, primaryKey, watermark }: Table, place: Place): Parts {
  const name = (text: string): Name => ({ text, place });
  const lagging = ({ column, delay }: NonNullable<Table['watermark']>): Parts['watermarks'][number] => {
    const lag = { text: String(delay / 1000), negated: false, unit: 'SECOND', precision: 9, place };
    const args = [
      { kind: 'column', path: [column], place },
      { kind: 'interval', ...lag },
    ] as const;
    return { column: name(column), expression: { kind: 'call', name: '-', args, place } };
  };
  return {
    columns: definitions.map((each) => ({ name: name(each.name), definition: parseColumnDefinition(each.definition) })),
    primaryKeys: primaryKey ? [{ columns: primaryKey.map(name), notEnforced: true, place }] : [],
    watermarks: watermark ? [lagging(watermark)] : [],
    options: [],
  };
}

/** What is included and declared again is left twice, for the catalog to refuse. */
function merged(source: Parts, own: Parts, choices: NonNullable<CreateTable['like']>['choices']): Parts {
  const choiceFor = (part: string): string =>
    (choices.findLast((choice) => choice.part === part) ?? choices.findLast((choice) => choice.part === 'ALL'))?.how ??
    (part === 'OPTIONS' ? 'OVERWRITING' : 'INCLUDING');
  const taken = <T>(part: string, theirs: readonly T[], isRedeclared: (item: T) => boolean): T[] =>
    theirs.filter(
      (item) => choiceFor(part) !== 'EXCLUDING' && !(choiceFor(part) === 'OVERWRITING' && isRedeclared(item)),
    );

  const ownColumn = ({ text }: Name): Parts['columns'] => own.columns.filter(({ name }) => name.text === text);
  const inherited = source.columns.flatMap((column) => {
    const { kind } = column.definition;
    const choice = kind === 'stored' ? 'INCLUDING' : choiceFor(kind === 'computed' ? 'GENERATED' : 'METADATA');
    if (choice === 'EXCLUDING') return [];
    return (choice === 'OVERWRITING' && ownColumn(column.name)[0]) || column;
  });
  return {
    columns: [...inherited, ...own.columns.filter((column) => !inherited.includes(column))],
    primaryKeys: [...taken('CONSTRAINTS', source.primaryKeys, () => false), ...own.primaryKeys],
    watermarks: [...taken('WATERMARKS', source.watermarks, () => own.watermarks.length > 0), ...own.watermarks],
    options: [
      ...taken('OPTIONS', source.options, ({ key }) => own.options.some((it) => it.key === key)),
      ...own.options,
    ],
    partitionKeys: own.partitionKeys ?? taken('PARTITIONS', source.partitionKeys ?? [], () => false),
  };
}
