const MB = 1024 * 1024;

/** All that is ever unpacked from one download. What is no submission is never unpacked. */
export const MAX_UNZIPPED_BYTES: number = 256 * MB;

/** Of a zip that one student handed in. */
export const MAX_INNER_ZIP_BYTES: number = 16 * MB;

export const MAX_INNER_ZIP_ENTRIES = 50_000;

/** Files and folders in one download. */
export const MAX_ENTRIES = 2_000_000;

/** Of a roster, a gradebook or a list of overrides. */
export const MAX_SHEET_BYTES: number = 32 * MB;

/** Files of one student that are read for one exercise. With more, the instructor chooses. */
export const MAX_CANDIDATES = 20;
