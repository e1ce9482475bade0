/** Returns a function that takes a byte stream piece by piece, and gives the pictures that each piece completes. */
export function pictureCutter(size: number): (piece: Buffer) => Buffer[] {
  // Each picture has memory of its own, so it can be kept, and viewed as wider numbers.
  let picture = Buffer.allocUnsafeSlow(size);
  let filled = 0;
  return (piece) => {
    const whole: Buffer[] = [];
    for (let used = 0; used < piece.length; ) {
      const copied = piece.copy(picture, filled, used);
      used += copied;
      filled += copied;
      if (filled < size) continue;
      whole.push(picture);
      picture = Buffer.allocUnsafeSlow(size);
      filled = 0;
    }
    return whole;
  };
}
