const MB = 1024 * 1024;

/** All that is ever unpacked from one download. */
export const MAX_UNZIPPED_BYTES: number = 256 * MB;

/** Of an archive that one student handed in. */
export const MAX_ARCHIVE_BYTES: number = 16 * MB;

export const MAX_ARCHIVE_ENTRIES = 50_000;

/** What must be unpacked to list such an archive: a compressed tar, and the archives inside it. */
export const MAX_ARCHIVE_UNPACKED_BYTES: number = 64 * MB;

/** Archives inside one another. */
export const MAX_ARCHIVE_DEPTH = 4;

/** Files and folders in one download. */
export const MAX_ENTRIES = 2_000_000;

/** Of a roster, a gradebook or any other sheet. */
export const MAX_SHEET_BYTES: number = 32 * MB;

/** Files of one student that are read for one exercise. With more, the instructor chooses. */
export const MAX_CANDIDATES = 20;
