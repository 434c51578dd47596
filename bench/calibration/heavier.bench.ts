import { suiteRepeating } from './workloads.ts';

// 23 is 15% more than the plain suite's 20.
export default suiteRepeating(23);
