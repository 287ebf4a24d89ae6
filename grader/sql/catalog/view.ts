import { InvalidSubmission } from '../../model/errors.ts';
import { renamed } from '../bind/from.ts';
import { bindQuery } from '../bind/query.ts';
import type { Environment } from '../bind/scope.ts';
import type { Relation } from '../logical/relation.ts';
import { fieldsOf, hasOperator } from '../logical/traverse.ts';
import type { CreateView } from '../syntax/ast.ts';

export function bindView({ query, columns, name }: CreateView, environment: Environment): () => Relation {
  const relation = renamed(bindQuery(query, environment), columns, name.place);
  const names = fieldsOf(relation).map((field) => field.name);
  const repeated = names.find((column, position) => names.indexOf(column) < position);
  if (repeated) {
    throw new InvalidSubmission(
      'duplicate-column',
      `${name.text} has two columns called ${repeated}. Give one an alias.`,
      name.place,
    );
  }

  // Flink stores a view as text of its own making, and cannot read these back.
  const ordered = (query.kind === 'with' ? query.body : query).kind === 'ordered';
  const partitioned = hasOperator(relation, (node) => node.kind === 'window-assign' && node.partition.length > 1);
  const what =
    (ordered && 'ends in ORDER BY or LIMIT') ||
    (partitioned && 'partitions a SESSION by several columns') ||
    (hasOperator(relation, ({ kind }) => kind === 'match') && 'holds MATCH_RECOGNIZE');
  return () => {
    if (!what) return relation;
    throw new InvalidSubmission(
      'unreadable-view',
      `Flink cannot use a view that ${what}. Write it as a WITH clause instead.`,
      name.place,
    );
  };
}
