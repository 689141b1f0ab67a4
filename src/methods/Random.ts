const GOLDEN_RATIO = 0x9e3779b9;

function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/**
 * The seed of an independent stream, named by `parts`. Each tree, class or search draws from its own stream, so
 * results do not depend on the order in which they are computed.
 */
export function deriveSeed(seed: number, ...parts: (number | string)[]): number {
  let hash = avalanche(seed + GOLDEN_RATIO);
  const name = parts.length === 1 ? String(parts[0]) : parts.join('/');
  for (const character of name) hash = avalanche(hash + GOLDEN_RATIO + character.charCodeAt(0));
  return hash;
}

/** A seeded generator (SFC32). It is the project's own because stored results depend on its exact stream. */
export class Random {
  private a: number;
  private b: number;
  private c: number;
  private counter = 1;

  constructor(seed: number) {
    this.a = avalanche(seed + GOLDEN_RATIO);
    this.b = avalanche(this.a + GOLDEN_RATIO);
    this.c = avalanche(this.b + GOLDEN_RATIO);
  }

  /** Uniform on [0, 1). */
  uniform(): number {
    const word = (this.a + this.b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + word) | 0;
    return (word >>> 0) / 2 ** 32;
  }

  /** Uniform on 0 … bound − 1. */
  integer(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  /** Standard normal, by the Box–Muller transform. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Shuffles in place. With `count`, stops once the first `count` items are a uniform sample. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items, count = items.length): Items {
    for (let index = 0; index < count; index++) {
      const other = index + this.integer(items.length - index);
      const item = items[index];
      items[index] = items[other];
      items[other] = item;
    }
    return items;
  }
}
