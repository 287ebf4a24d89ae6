/** This folder as one script, written by scripts/build-guest.js. Its value is the `start` of main.ts. */
export const GUEST_SCRIPT: string;
