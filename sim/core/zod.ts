// The one import of zod, whose used part the build puts into our own files.
export { z } from 'zod';
