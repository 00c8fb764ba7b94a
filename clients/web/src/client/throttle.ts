/** Acts at once if it has not for `gapMs`. Otherwise it acts then, once for all the calls since. */
export function throttled(gapMs: number, act: () => void): () => void {
  let resting = false;
  let wanted = false;
  const call = (): void => {
    wanted = resting;
    if (resting) return;
    resting = true;
    act();
    setTimeout(() => {
      resting = false;
      if (wanted) call();
    }, gapMs);
  };
  return call;
}
