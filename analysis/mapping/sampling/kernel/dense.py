"""Linear algebra on one group's coefficients. Every number is a vector with a lane per emotion.

A symmetric or triangular matrix is its lower triangle, row by row. A Cholesky factor holds the
reciprocals of its diagonal.
"""

from analysis.mapping.sampling.kernel.unrolling import Numbers, unrolled


def place(row: int, column: int) -> int:
    return max(row, column) * (max(row, column) + 1) // 2 + min(row, column)


@unrolled
def factorise(size: int, matrix: Numbers) -> None:
    """Overwrite the matrix with its Cholesky factor."""
    c = matrix.read(place(size, 0))
    for j in range(size):
        c[place(j, j)] = c[place(j, j)].inverse_root()
        for i in range(j + 1, size):
            c[place(i, j)] *= c[place(j, j)]
            for k in range(j + 1, i + 1):
                c[place(i, k)] -= c[place(i, j)] * c[place(k, j)]
    matrix.write(c)


@unrolled
def unfactorise(size: int, factor: Numbers, derivative: Numbers) -> None:
    """From a derivative by the factor to twice that by the matrix, with −log det C added first."""
    d = derivative.read(place(size, 0))
    for j in reversed(range(size)):
        reciprocal = factor[place(j, j)]
        for i in range(j + 1, size):
            for k in range(j + 1, size):
                d[place(i, j)] -= d[place(i, k)] * factor[place(k, j)]
            d[place(i, j)] *= reciprocal
            d[place(j, j)] -= d[place(i, j)] * factor[place(i, j)]
        d[place(j, j)] = (d[place(j, j)] - reciprocal) * reciprocal
    derivative.write(d)


@unrolled
def solve(size: int, factor: Numbers, vector: Numbers) -> None:
    """vector ← C⁻¹ vector"""
    x = vector.read(size)
    for i in range(size):
        for j in range(i):
            x[i] -= factor[place(i, j)] * x[j]
        x[i] *= factor[place(i, i)]
    vector.write(x)


@unrolled
def solve_transposed(size: int, factor: Numbers, vector: Numbers) -> None:
    """vector ← C⁻ᵀ vector"""
    x = vector.read(size)
    for i in reversed(range(size)):
        for j in reversed(range(i + 1, size)):
            x[i] -= factor[place(i, j)] * x[j]
        x[i] *= factor[place(i, i)]
    vector.write(x)


@unrolled
def copy(size: int, target: Numbers, vector: Numbers) -> None:
    target.write(vector.read(size))


@unrolled
def add(size: int, target: Numbers, one: Numbers, other: Numbers) -> None:
    target.write([one[i] + other[i] for i in range(size)])


@unrolled
def add_matrices(size: int, target: Numbers, one: Numbers, other: Numbers) -> None:
    for entry in range(place(size, 0)):
        target[entry] = one[entry] + other[entry]


@unrolled
def subtract_dot(size: int, target: Numbers, one: Numbers, other: Numbers) -> None:
    """From the first number of `target`."""
    value = target[0]
    for i in range(size):
        value -= one[i] * other[i]
    target[0] = value


@unrolled
def subtract_scaled(size: int, target: Numbers, vector: Numbers, scale: Numbers) -> None:
    """The vector times the first number of `scale`."""
    first = scale[0]
    target.write([target[i] - vector[i] * first for i in range(size)])


@unrolled
def subtract_outer(size: int, target: Numbers, left: Numbers, right: Numbers) -> None:
    """The lower triangle of left rightᵀ."""
    x, y = left.read(size), right.read(size)
    for i in range(size):
        for j in range(i + 1):
            target[place(i, j)] -= x[i] * y[j]


@unrolled
def subtract_product(size: int, target: Numbers, symmetric: Numbers, vector: Numbers) -> None:
    x, result = vector.read(size), target.read(size)
    for j in range(size):
        for i in range(size):
            result[i] -= symmetric[place(i, j)] * x[j]
    target.write(result)


@unrolled
def multiply_by_diagonal(size: int, target: Numbers, factor: Numbers) -> None:
    """The first number of `target`, by the determinant of C⁻¹."""
    value = target[0]
    for i in range(size):
        value *= factor[place(i, i)]
    target[0] = value
