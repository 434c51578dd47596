import { workerData } from 'piscina';
import { exactWork } from '../poker/equity/exact.ts';
import { parseSituation } from '../poker/equity/situation.ts';

export default exactWork(parseSituation(workerData)).start();
