export const MAX_REQUEST_BYTES: number = 2 * 1024 * 1024;

export const MAX_README_BYTES: number = 512 * 1024;
