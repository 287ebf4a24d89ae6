/**
 * Runs a diagnosis. A fault in one must not cost the student a verdict that is already in, so it gives no explanation
 * instead. The tests set `ROWKIND_STRICT`, and then it is thrown.
 */
export async function harmlessly<T>(explain: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await explain();
  } catch (error) {
    if (process.env.ROWKIND_STRICT) throw error;
    return undefined;
  }
}
