import { workerData } from 'node:worker_threads';
import { planEquity } from '../../equity/work.ts';

export default planEquity(workerData.data).work.start();
