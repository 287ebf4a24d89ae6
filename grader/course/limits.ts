const KB = 1024;

export const MAX_SUBMISSION_BYTES: number = 256 * KB;

/** Of a spec or a rubric. */
export const MAX_YAML_BYTES: number = 2048 * KB;

/** Of one that is plain JSON, which is cheaper to read. */
export const MAX_JSON_BYTES: number = 16_384 * KB;

/** Words, spaces and punctuation. */
export const MAX_YAML_TOKENS = 750_000;

export const MAX_YAML_DEPTH = 32;

/** Counted with every alias expanded. */
export const MAX_YAML_VALUES = 1_500_000;

export const MAX_YAML_ALIASES = 10_000;

export const MAX_SCENARIO_EVENTS = 100_000;

/** With `converge: every-event`, where each event costs a query over all those before it. */
export const MAX_CONVERGING_EVENTS = 1000;

/** Of a spec, and of a table. */
export const MAX_TABLES_OR_COLUMNS = 200;

export function formatSize(bytes: number): string {
  return bytes < KB * KB ? `${Math.ceil(bytes / KB)} KB` : `${Number((bytes / KB / KB).toFixed(1))} MB`;
}
