/**
 * The key under which the Vite plugin gives a bank's URL a `WatchBank`, in development. It is a
 * registered symbol, because the plugin's code and the engine's are bundled apart.
 * @internal
 */
export const WATCH_BANK = "heelstrike.watchBank";

/**
 * Calls the listener after each new build, for as long as that resolves to true.
 * @internal
 */
export type WatchBank = (listener: () => Promise<boolean>) => void;
