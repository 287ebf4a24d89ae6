import { Unsupported } from '../../../model/errors.ts';
import type { Table } from '../../../model/table.ts';
import type { CreateTable, Insert, Statement, TableReference } from '../../syntax/ast.ts';
import { optionOf } from '../connectors.ts';
import { checkUse } from './check-use.ts';
import { type Role, TableUse } from './table-use.ts';

/** The options by which either engine tells what kinds of change a table carries. */
const DECISIVE = ['connector', 'format', 'value.format'];

/**
 * Refuses a table's options where Flink would. Flink stores a CREATE TABLE unread, and asks the connector only when a
 * query or a view reads the table, or an INSERT writes it. No connector runs on either engine, so both call this.
 */
export function checkOptions(statements: readonly Statement[], inputs: readonly Table[]): void {
  if (!statements.some(({ kind }) => kind === 'create-table')) return;
  const [lasting, temporary] = [new Map<string, CreateTable | undefined>(), new Map<string, CreateTable | undefined>()];
  for (const statement of statements) {
    for (const [{ path, hints }, role] of referencesIn(statement)) {
      const name = path.at(-1) ?? '';
      const table = (temporary.has(name) ? temporary : lasting).get(name);
      const input = inputs.find((one) => one.name === name);
      // Only inputs can be read and only others written, and a given table stays ours even if its CREATE is pasted.
      if (table && (role === 'source' ? input?.declaredByStudent : !input))
        checkHinted(new TableUse(table, role, hints));
    }
    if (statement.kind !== 'create-table' && statement.kind !== 'create-view' && statement.kind !== 'drop') continue;
    const [names, name] = [statement.temporary ? temporary : lasting, statement.name.text];
    if (statement.kind === 'drop') names.delete(name);
    else if (!names.has(name)) names.set(name, statement.kind === 'create-table' ? statement : undefined);
  }
}

function checkHinted(use: TableUse): void {
  checkUse(use);
  const changed = DECISIVE.find((key) => use.get(key) !== optionOf(use.table, key));
  if (changed)
    throw new Unsupported(`rowkind reads '${changed}' from CREATE TABLE, not from a hint.`, use.placeOf(changed));
}

function* referencesIn(tree: unknown): Generator<[TableReference, Role]> {
  if (typeof tree !== 'object' || tree === null) return;
  const node = tree as Insert | TableReference;
  if (node.kind === 'insert') {
    yield [node.table, 'sink'];
    yield* referencesIn(node.query);
  } else if (node.kind === 'table') {
    yield [node, 'source'];
  } else {
    for (const child of Object.values(tree)) yield* referencesIn(child);
  }
}
