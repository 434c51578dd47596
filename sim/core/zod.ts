// The one import of zod. The build bundles this file, because every worker loads it, and zod's hundred files take
// several times as long as one.
export { z } from 'zod';
