// What the kernel asks of its host, which keeps the rules of the game. A zombie or a bullet is named by its index.

/** Begin a round if one is due, and give the player its controls. */
export declare function control(tick: i32): void;
/** A bullet has ended its flight, in a zombie or in NOBODY. */
export declare function land(bullet: i32, zombie: i32): void;
export declare function bury(tick: i32): void;
/** Search for, or steer, the zombies. */
export declare function plan(tick: i32): void;
export declare function bite(zombie: i32, tick: i32): void;
/** Whether a new cell counts as progress for a zombie that a crowd has shoved. */
export declare function isOnItsWay(zombie: i32): bool;
/** Say why a zombie is stuck. */
export declare function diagnose(zombie: i32, tick: i32, isCrowded: bool): void;
/** End an eventful tick. */
export declare function settle(): void;
