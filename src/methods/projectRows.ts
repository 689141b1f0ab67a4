/**
 * Writes rows · axesᵀ to `result`; both inputs are row-major with `columns` columns. Tiles of three rows by three axes
 * make nine products from six reads. A tile that overhangs the edge repeats the last row or axis.
 */
export function projectRows(rows: Float64Array, axes: Float64Array, columns: number, result: Float64Array): void {
  const rowCount = (rows.length / columns) | 0;
  const axisCount = (axes.length / columns) | 0;
  for (let a = 0; a < rowCount; a += 3) {
    const b = Math.min(a + 1, rowCount - 1);
    const c = Math.min(a + 2, rowCount - 1);
    for (let x = 0; x < axisCount; x += 3) {
      const y = Math.min(x + 1, axisCount - 1);
      const z = Math.min(x + 2, axisCount - 1);
      // prettier-ignore
      let ax = 0, ay = 0, az = 0, bx = 0, by = 0, bz = 0, cx = 0, cy = 0, cz = 0;
      for (let column = 0; column < columns; column++) {
        const inX = axes[x * columns + column];
        const inY = axes[y * columns + column];
        const inZ = axes[z * columns + column];
        const inA = rows[a * columns + column];
        ax += inA * inX;
        ay += inA * inY;
        az += inA * inZ;
        const inB = rows[b * columns + column];
        bx += inB * inX;
        by += inB * inY;
        bz += inB * inZ;
        const inC = rows[c * columns + column];
        cx += inC * inX;
        cy += inC * inY;
        cz += inC * inZ;
      }
      result[a * axisCount + x] = ax;
      result[a * axisCount + y] = ay;
      result[a * axisCount + z] = az;
      result[b * axisCount + x] = bx;
      result[b * axisCount + y] = by;
      result[b * axisCount + z] = bz;
      result[c * axisCount + x] = cx;
      result[c * axisCount + y] = cy;
      result[c * axisCount + z] = cz;
    }
  }
}
