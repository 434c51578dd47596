import { isIP } from 'node:net';
import { InputError } from '../../core/input/errors.ts';

export interface RedisAddress {
  /** For messages: it holds no password. */
  label: string;
  options: {
    host: string;
    port: number;
    db: number;
    username?: string;
    password?: string;
    tls?: { servername?: string };
  };
}

/** Reads a Redis URL. No error repeats it, since a malformed one may have its password anywhere. */
export function parseRedisUrl(text: string): RedisAddress {
  try {
    const url = new URL(text.trim());
    // An unescaped / ? or # in a password would turn the user name into the host.
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || !/^(\/\d*)?$/.test(url.pathname + url.search + url.hash)) {
      throw new Error('not a Redis URL');
    }
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const port = Number(url.port || 6379);
    const options = {
      host,
      port,
      db: Number(url.pathname.slice(1)),
      ...(url.username && { username: decodeURIComponent(url.username) }),
      ...(url.password && { password: decodeURIComponent(url.password) }),
      ...(url.protocol === 'rediss:' && { tls: isIP(host) ? {} : { servername: host } }),
    };
    return { label: `${url.protocol}//${url.hostname}:${port}`, options };
  } catch {
    throw new InputError(
      'the Redis URL must look like redis://host:port/database, or rediss:// for TLS.\nA password goes before the host as :password@, with any of / ? # % percent-encoded',
    );
  }
}
