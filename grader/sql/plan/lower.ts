import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { keyColumns } from '../../model/fold.ts';
import { type Column, materialized } from '../../model/types.ts';
import { column } from '../expressions/expr.ts';
import { fieldsOf, keep } from '../logical/fields.ts';
import type { Expand, Join, Relation, Scan, Union, WindowAssign } from '../logical/relation.ts';
import { whyPlain } from './lost-time.ts';
import { lowerAggregate } from './lower-aggregate.ts';
import { lowerJoin } from './lower-join.ts';
import { asLookupTable, lowerLookupJoin } from './lower-lookup-join.ts';
import { lowerOver } from './lower-over.ts';
import { lowerRank, lowerSort } from './lower-rank.ts';
import { lowerTemporalJoin, sourcesOf } from './lower-temporal-join.ts';
import {
  base,
  type Lowered,
  lowered,
  lowerFilter,
  lowerProject,
  materialize,
  plainColumn,
  positional,
  positionOf,
} from './lowered.ts';
import type { PlanNode, SourceNode, WindowAssignNode } from './nodes.ts';
import { pushIntoNormalize } from './normalize.ts';

/** Chooses a stream operator for each logical one. `ttl` is `table.exec.state.ttl`. */
export function lowerQuery(relation: Relation, ttl: number): PlanNode {
  const result = lowerProject(lower(relation, ttl), fieldsOf(relation).map(keep));
  const { node } = materialize(result, ({ type }) => type.timeAttribute === 'proctime');
  const scanned = sourcesOf(node).find(({ source }) => source === 'lookup');
  if (scanned) {
    throw new InvalidSubmission(
      'lookup-table-scanned',
      `${scanned.table} is a lookup table, which has no stream of changes to read. Join it with FOR SYSTEM_TIME AS OF a PROCTIME() column.`,
      scanned.place,
    );
  }
  return pushIntoNormalize(node);
}

function lower(relation: Relation, ttl: number): Lowered {
  switch (relation.kind) {
    case 'scan':
      return lowerScan(relation, ttl);
    case 'values':
      return lowered(
        { kind: 'values', ...base(relation.fields, undefined), rows: relation.rows },
        relation.fields.map(({ id }) => id),
      );
    case 'filter':
      return lowerFilter(lower(relation.input, ttl), relation.conditions, relation.place);
    case 'project':
      return lowerProject(lower(relation.input, ttl), relation.items);
    case 'join':
      return lowerAnyJoin(relation, ttl);
    case 'aggregate':
      return lowerAggregate(relation, lower(relation.input, ttl), ttl);
    case 'expand':
      return lowerExpand(relation, lower(relation.input, ttl));
    case 'replicate': {
      const input = lower(relation.input, ttl);
      return lowered(
        {
          kind: 'replicate',
          ...base(input.columns, undefined),
          input: input.node,
          count: positionOf(input, relation.count),
        },
        input.ids,
      );
    }
    case 'union':
      return lowerUnion(relation, ttl);
    case 'set-operation':
      throw new Error('The optimizer left a set operation');
    case 'window-assign':
      return lowerWindowAssign(relation, lower(relation.input, ttl));
    case 'over':
      return lowerOver(relation, lower(relation.input, ttl), ttl);
    case 'rank':
      return lowerRank(relation, lower(relation.input, ttl), ttl);
    case 'sort':
      return lowerSort(relation, lower(relation.input, ttl), ttl);
  }
}

function lowerScan({ source, fields }: Scan, ttl: number): Lowered {
  const [{ columns, place }, ids] = [source, fields.map(({ id }) => id)];
  const input: SourceNode = { ...source, ...base(columns, place) };
  if (source.source !== 'upsert') return lowered(input, ids);
  const keys = keyColumns(columns, source.primaryKey) ?? [];
  return lowered({ kind: 'normalize', ...base(columns, place), input, keys, ttl }, ids);
}

function lowerAnyJoin(join: Join, ttl: number): Lowered {
  const left = lower(join.left, ttl);
  const table = join.asOf?.type.timeAttribute === 'proctime' && asLookupTable(join.right);
  if (table) return lowerLookupJoin(join, left, table);
  const right = lower(join.right, ttl);
  return join.asOf ? lowerTemporalJoin(join, join.asOf, left, right, ttl) : lowerJoin(join, left, right, ttl);
}

function lowerExpand({ added, variants }: Expand, input: Lowered): Lowered {
  const passed = input.columns.map(({ type }, position) => column(position, type));
  const projections = variants.map((variant) => [...passed, ...variant.map((expr) => positional(expr, input))]);
  const columns = [...input.columns, ...added.map(plainColumn)];
  return lowered({ kind: 'expand', ...base(columns, undefined), input: input.node, projections }, [
    ...input.ids,
    ...added.map(({ id }) => id),
  ]);
}

function lowerUnion({ fields, inputs, place }: Union, ttl: number): Lowered {
  const branches = inputs.map((input) => lowerProject(lower(input, ttl), fieldsOf(input).map(keep)));
  const columns = fields.map((field, position): Column => {
    // A branch of another type is cast to the first one's, time attribute included.
    const attributes = branches.map((branch, i) => {
      const declared = at(fieldsOf(at(inputs, i)), position).type.timeAttribute;
      return declared === field.type.timeAttribute
        ? at(branch.columns, position).type.timeAttribute
        : field.type.timeAttribute;
    });
    const [timeAttribute] = attributes;
    if (attributes.some((other) => other !== timeAttribute)) {
      const message = `${field.name} is a time attribute on one side of the UNION, and a plain timestamp on the other. CAST both to TIMESTAMP(3).`;
      throw new InvalidSubmission('column-types', message, place);
    }
    return { name: field.name, type: { ...materialized(field.type), ...(timeAttribute && { timeAttribute }) } };
  });
  const aligned = branches.map(
    (branch) => materialize(branch, (_, position) => !at(columns, position).type.timeAttribute).node,
  );
  const node: PlanNode =
    aligned.length === 1 ? { ...at(aligned, 0), columns } : { kind: 'union', ...base(columns, place), inputs: aligned };
  return lowered(
    node,
    fields.map(({ id }) => id),
  );
}

function lowerWindowAssign(assign: WindowAssign, input: Lowered): Lowered {
  const { window, time, partition, added, place } = assign;
  const position = positionOf(input, time);
  const { timeAttribute } = at(input.columns, position).type;
  if (!timeAttribute) {
    const message = `A window needs a time attribute, and ${time.name} is a plain timestamp here. ${whyPlain(input.node, position)}`;
    throw new InvalidSubmission('window-without-time-attribute', message, place);
  }
  // A TVF keeps the types that it was validated with, so an event time that its input lost is one again.
  const eventTimes = fieldsOf(assign.input).filter(({ type }) => type.timeAttribute === 'rowtime');
  const passed = input.columns.map((current, i) => eventTimes.find(({ id }) => id === input.ids[i]) ?? current);
  const node: WindowAssignNode = {
    kind: 'window-assign',
    ...base([...passed, ...added], place),
    input: input.node,
    window,
    eventTime: timeAttribute === 'rowtime',
    time: position,
    partitionKeys: partition.map((field) => positionOf(input, field)),
  };
  return lowered(node, [...input.ids, ...added.map(({ id }) => id)]);
}
