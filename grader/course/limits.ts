const KB = 1024;

export const MAX_SUBMISSION_BYTES: number = 256 * KB;

/** Of a spec or a rubric. */
export const MAX_YAML_BYTES: number = 2048 * KB;

export const MAX_YAML_DEPTH = 32;

/** Counted with every alias expanded. */
export const MAX_YAML_VALUES = 1_000_000;

export const MAX_YAML_ALIASES = 10_000;

export const MAX_SCENARIO_EVENTS = 20_000;

export function formatSize(bytes: number): string {
  return bytes < KB * KB ? `${Math.ceil(bytes / KB)} KB` : `${Number((bytes / KB / KB).toFixed(1))} MB`;
}
