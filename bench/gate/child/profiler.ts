import type { Profiler, Runtime } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import { findSourceMap, type SourceMapping } from 'node:module';

const SAMPLE_MICROSECONDS = 250;

const session = new Session();

export async function startProfile(): Promise<void> {
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
  await session.post('Profiler.start');
}

/** The profile, with its functions placed in the user's sources: the bundle will be gone when it is read. */
export async function stopProfile(): Promise<Profiler.Profile> {
  const { profile } = await session.post('Profiler.stop');
  const nodes = profile.nodes.map(({ positionTicks: _, ...node }) => ({
    ...node,
    callFrame: inSource(node.callFrame),
  }));
  return { ...profile, nodes };
}

function inSource(frame: Runtime.CallFrame): Runtime.CallFrame {
  const entry: Partial<SourceMapping> | undefined = frame.url
    ? findSourceMap(frame.url)?.findEntry(frame.lineNumber, frame.columnNumber)
    : undefined;
  if (entry?.originalSource === undefined) return frame;
  return { ...frame, url: entry.originalSource, lineNumber: entry.originalLine!, columnNumber: entry.originalColumn! };
}
