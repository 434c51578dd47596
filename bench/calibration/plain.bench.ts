import { suiteRepeating } from './workloads.ts';

export default suiteRepeating(20);
