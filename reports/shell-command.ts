/** A `shufflekit` command line that can be pasted into a POSIX shell, whatever its arguments hold. */
export function shellCommand(words: readonly (string | number)[]): string {
  return ['shufflekit', ...words.map((word) => shellWord(String(word)))].join(' ');
}

function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return `'${word.replaceAll("'", `'\\''`)}'`;
  // $'…' spells control characters out, so the command stays on one line and prints safely.
  const escaped = word
    .replace(/['\\]/g, '\\$&')
    .replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `$'${escaped}'`;
}
