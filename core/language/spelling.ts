const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS = new Map(KEY_ROWS.flatMap((row, y) => [...row].map((key, x) => [key, [x + y / 3, y] as const])));

function areNeighbours(a: string, b: string): boolean {
  const [from, to] = [KEYS.get(a), KEYS.get(b)];
  return from !== undefined && to !== undefined && Math.hypot(from[0] - to[0], from[1] - to[1]) < 1.3;
}

/**
 * Whether one slip of the fingers turns `word` into `typed`. This is narrower than an edit distance of one,
 * under which a clock would be a block and a bed would be red.
 */
export function isSlipFor(typed: string, word: string): boolean {
  if (Math.abs(typed.length - word.length) > 1 || word.length < 2) return false;
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const [got, meant] = [typed.slice(at), word.slice(at)];
  if (got[0] === meant[1] && got[1] === meant[0] && got.slice(2) === meant.slice(2)) return true;
  if (at === 0) return false;
  if (got === meant.slice(1)) return word.length > 3 || word === "the";
  if (got.slice(1) === meant)
    return word.length > 3 || got[0] === typed[at - 1] || areNeighbours(got[0]!, typed[at - 1]!);
  if (got.slice(1) !== meant.slice(1) || word.length < 3) return false;
  return areNeighbours(got[0]!, meant[0]!) || (word.length > 4 && /^[aeiou]{2}$/.test(got[0]! + meant[0]!));
}
