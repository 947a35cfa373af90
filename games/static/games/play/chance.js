// Fair draws. Whatever needs luck takes a `draw`, so that tests can walk every way it could fall.

/** One of the options, each exactly as likely as the others. */
export function drawLots(options) {
  // Words past the last whole multiple would favour the first few options, so they are drawn again.
  const limit = 2 ** 32 - (2 ** 32 % options.length);
  for (;;) {
    const [word] = crypto.getRandomValues(new Uint32Array(1));
    if (word < limit) return options[word % options.length];
  }
}

/** 0, 1, … highest. */
export const upTo = (highest) => Array.from({ length: highest + 1 }, (_, number) => number);
