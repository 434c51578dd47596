// Registers the example's tests, so that it keeps working.
import '../examples/inventory.vitest.ts';
