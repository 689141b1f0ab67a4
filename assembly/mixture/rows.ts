// Rows of doubles, by their addresses.
import { addProduct, total } from './vectors';

export function get(row: usize, index: i32): f64 {
  return load<f64>(row + 8 * index);
}

export function set(row: usize, index: i32, value: f64): void {
  store<f64>(row + 8 * index, value);
}

export function dot(first: usize, second: usize, length: i32): f64 {
  let sum = f64x2.splat(0);
  let at = 0;
  for (; at + 16 <= 8 * length; at += 16) sum = addProduct(sum, v128.load(first + at), v128.load(second + at));
  return total(sum) + (length & 1 ? load<f64>(first + at) * load<f64>(second + at) : 0);
}

/** row ← row + factor · other. */
export function addMultiple(row: usize, factor: f64, other: usize, length: i32): void {
  const factors = f64x2.splat(factor);
  let at = 0;
  for (; at + 16 <= 8 * length; at += 16)
    v128.store(row + at, addProduct(v128.load(row + at), factors, v128.load(other + at)));
  if (length & 1) store<f64>(row + at, load<f64>(row + at) + factor * load<f64>(other + at));
}

/** Turns two rows in their plane: first ← cos·first + sin·second. */
export function rotate(first: usize, second: usize, length: i32, cos: f64, sin: f64): void {
  const cosines = f64x2.splat(cos);
  const sines = f64x2.splat(sin);
  let at = 0;
  for (; at + 16 <= 8 * length; at += 16) {
    const values = v128.load(first + at);
    const others = v128.load(second + at);
    v128.store(first + at, addProduct(f64x2.mul(cosines, values), sines, others));
    v128.store(second + at, f64x2.sub(f64x2.mul(cosines, others), f64x2.mul(sines, values)));
  }
  if (!(length & 1)) return;
  const value = load<f64>(first + at);
  const other = load<f64>(second + at);
  store<f64>(first + at, cos * value + sin * other);
  store<f64>(second + at, cos * other - sin * value);
}

/** The sum of `count` rows, each times its weight. It reads and writes up to 7 doubles past their ends. */
export function combine(weights: usize, rows: usize, count: i32, length: i32, result: usize): void {
  for (let column = 0; column < length; column += 8) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let row = 0, at = rows + 8 * column; row < count; row++, at += 8 * length) {
      const weight = v128.load64_splat(weights + 8 * row);
      a = addProduct(a, weight, v128.load(at));
      b = addProduct(b, weight, v128.load(at, 16));
      c = addProduct(c, weight, v128.load(at, 32));
      d = addProduct(d, weight, v128.load(at, 48));
    }
    const into = result + 8 * column;
    v128.store(into, a);
    v128.store(into, b, 16);
    v128.store(into, c, 32);
    v128.store(into, d, 48);
  }
}

/** `memory.fill` is a call out of WebAssembly, which costs more than these few writes. */
export function clear(start: usize, doubles: i32): void {
  for (let at = start; at < start + 8 * doubles; at += 8) store<f64>(at, 0);
}
