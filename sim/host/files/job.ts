/**
 * What holds for every function that programs call, as it does for every command: the files that it keeps replace no
 * input, and its document holds no absolute path.
 */
export async function asJob<Document>(work: () => Promise<Document>, kept: unknown[] = []): Promise<Document> {
  // Every worker imports this file along with a user's code, and has no use for these.
  const { WriteError } = await import('./files.ts');
  const { refusedRead, reserveOutputs } = await import('./protect-inputs.ts');
  const { withRelativePaths } = await import('./relative-paths.ts');
  const release = reserveOutputs({ kept });
  const refusal = () => kept.map((path) => typeof path === 'string' && refusedRead(path)).find(Boolean);
  try {
    const document = await work();
    if (refusal()) throw refusal();
    return withRelativePaths(document);
  } catch (error) {
    if (error instanceof WriteError) error.result = withRelativePaths(error.result);
    throw refusal() || error;
  } finally {
    release();
  }
}
