// Rows that came after the watermark had passed them.
import { showRow } from '../../checks/show.ts';
import { rowToJson } from '../../model/format.ts';
import { arrivalsOf, isTimed, keysMatch } from '../arrivals.ts';
import { differenceOf, sourcesOf } from '../difference.ts';
import { joinedTables, operators, under } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival, showTime } from '../words.ts';

export function droppedLateRow(failure: Failure): Diagnosis | undefined {
  // Such a batch model leaves out late rows itself.
  if (!differenceOf(failure)?.lost.length || failure.model.columns.has('_watermark')) return undefined;
  for (const { event, dropped: [late] = [] } of failure.trace.steps) {
    if (!late || !Number.isFinite(late.watermark)) continue;
    const arrival = failure.spec.tables
      .flatMap(({ name }) => arrivalsOf(failure, name))
      .find((row) => row.event === event);
    const row = arrival ? showArrival(arrival) : showRow(rowToJson(late.row, late.columns));
    const message = `At event ${event} the watermark was already at ${showTime(late.watermark)}, so ${row} came too late, and was dropped without a word. The batch model counts it.`;
    return { code: 'late-row-dropped', message, event };
  }
  return undefined;
}

/** A temporal join has answered by the time that the right version arrives. */
export function lateVersion(failure: Failure): Diagnosis | undefined {
  const lost = differenceOf(failure)?.lost ?? [];
  for (const join of operators(failure, 'temporal-join')) {
    const [facts, dimension] = joinedTables(join) ?? [];
    if (!facts || !dimension) continue;
    for (const fact of lost.flatMap((row) => sourcesOf(failure, row, facts, 'end')).filter(isTimed)) {
      const [version] = arrivalsOf(failure, dimension)
        .filter(isTimed)
        .filter((row) => row.time <= fact.time && keysMatch(join.keys, fact, row))
        .sort((a, b) => b.time - a.time);
      const before =
        version && version.event > fact.event ? failure.trace.steps[version.event - 2]?.watermarks : undefined;
      const watermark = before?.[dimension];
      if (!version || watermark === undefined || Math.min(watermark, before?.[facts] ?? -Infinity) < fact.time)
        continue;
      const message = `${showArrival(fact)} needs the version ${showArrival(version)}, which arrived late: the watermark of ${dimension} was already at ${showTime(watermark)}. One watermark serves all of a table's keys. A temporal join answers as soon as it has passed, and never corrects that answer.`;
      return { code: 'version-arrives-late', message, place: join.place, event: version.event };
    }
  }
  return undefined;
}

/** The batch model leaves out every late row, and a window only those whose window has closed. */
export function lateRowCounted(failure: Failure): Diagnosis | undefined {
  const [window] = operators(failure, 'window-aggregate');
  if (!window || !failure.model.columns.has('_watermark') || !differenceOf(failure)?.spare.length) return undefined;
  const conditions = under(window, 'filter').flatMap((filter) => filter.conditions);
  if (conditions.some(({ text }) => text.includes('CURRENT_WATERMARK'))) return undefined;
  for (const row of under(window, 'source').flatMap(({ table }) => arrivalsOf(failure, table).filter(isTimed))) {
    const watermark = failure.trace.steps[row.event - 2]?.watermarks[row.table.name];
    if (watermark === undefined || row.time > watermark || failure.trace.steps[row.event - 1]?.dropped) continue;
    const message = `${showArrival(row)} was late, since the watermark was already at ${showTime(watermark)}. But its window was still open, so the window counted it, and the batch model does not. A window drops only the rows of windows that have closed.`;
    return { code: 'late-row-counted', message, place: window.place, event: row.event };
  }
  return undefined;
}
