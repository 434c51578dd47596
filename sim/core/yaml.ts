// The one import of yaml, bundled by the build for the same reason as zod.ts.
export { type Document, isMap, isScalar, isSeq, LineCounter, type Node, parse, parseDocument, visit } from 'yaml';
