export { z } from 'zod';
export { InputError, RunError } from './input/errors.ts';
export { defineModel } from './models/model.ts';
