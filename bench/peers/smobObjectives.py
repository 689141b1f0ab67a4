"""MSA, MSR, volume and gene variance in NumPy, written in two ways; the quicker one counts."""

import json
import sys
import time

import numpy as np


def of_individual(genes, conditions):
    cells = matrix.take(genes[:, None] * matrix.shape[1] + conditions)
    height, width = cells.shape
    cells -= cells.sum(axis=1, keepdims=True) / width
    squares = np.einsum("gc,gc->g", cells, cells)
    standard = cells * np.sqrt((width - 1) / np.where(squares > 0, squares, np.inf))[:, None]
    band = standard.max(axis=0) - standard.min(axis=0)
    sums, total = cells.sum(axis=0), squares.sum()
    msa = band.sum() - (band[0] + band[-1]) / 2
    return msa, (total - sums @ sums / height) / cells.size, cells.size, total / cells.size


def one_by_one(population):
    return np.array([of_individual(*individual) for individual in population])


def all_at_once(population):
    """Each individual's genes are stacked as rows, padded to the widest individual and masked."""
    heights = np.array([len(genes) for genes, _ in population])
    widths = np.array([len(conditions) for _, conditions in population])
    is_held = np.arange(widths.max()) < widths[:, None]
    columns = np.zeros(is_held.shape, dtype=np.intp)
    columns[is_held] = np.concatenate([conditions for _, conditions in population])
    rows = np.concatenate([genes for genes, _ in population])
    starts = heights.cumsum() - heights
    mask, row_widths = is_held.repeat(heights, axis=0), widths.repeat(heights)

    cells = matrix.take(columns.repeat(heights, axis=0) + rows[:, None] * matrix.shape[1])
    cells *= mask
    cells -= (cells.sum(axis=1) / row_widths)[:, None]
    cells *= mask
    squares = np.einsum("gc,gc->g", cells, cells)
    sums, totals = np.add.reduceat(cells, starts), np.add.reduceat(squares, starts)
    cells *= np.sqrt((row_widths - 1) / np.where(squares > 0, squares, np.inf))[:, None]
    bands = np.maximum.reduceat(cells, starts) - np.minimum.reduceat(cells, starts)
    msa = bands.sum(axis=1) - (bands[:, 0] + bands[np.arange(len(widths)), widths - 1]) / 2
    volumes = heights * widths
    msr = (totals - np.einsum("ic,ic->i", sums, sums) / heights) / volumes
    return np.column_stack([msa, msr, volumes, totals / volumes])


def timed(method):
    start = time.process_time()
    objectives = [method(population) for population in populations]
    seconds = time.process_time() - start
    peer = f"NumPy {np.__version__}, {method.__name__.replace('_', ' ')}"
    return {"peer": peer, "seconds": seconds, "objectives": [own.tolist() for own in objectives]}


with open(sys.argv[1]) as file:
    given = json.load(file)
matrix = np.array(given["rows"])
populations = [
    [(np.array(individual["genes"]), np.array(individual["conditions"])) for individual in population]
    for population in given["populations"]
]
print(json.dumps(min(map(timed, [one_by_one, all_at_once]), key=lambda answer: answer["seconds"])))
