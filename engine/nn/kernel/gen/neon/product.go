package main

const tileRows = 6

// The vectors of the product: up to 24 sums, then four of B and four of A.
const (
	firstOfB vector = 24
	firstOfA vector = 28
)

// product walks Out in panels of 16 columns, and each panel in tiles of up to six
// rows, whose sums stay in registers for the whole depth. A tile needs 16 sums to hide
// the latency of four multiply-add units, so a single row has wider ones.
func product() {
	function("productNEON", 16, func() {
		t := tiler{p: argument("p", 0), stride: inBytes(argument("stride", 8)), col: load("$0")}
		t.aRow, t.aDepth, t.startRow = inBytes(t.field("ARow")), inBytes(t.field("ADepth")), inBytes(t.field("StartRow"))
		t.row, t.cursor, t.offset, t.count = newRegister(), newRegister(), newRegister(), newRegister()
		for i := range t.a {
			t.a[i] = newRegister()
		}
		colsLeft, rows, rowsLeft := t.field("Cols"), t.field("Rows"), newRegister()
		panels := func(cols int, panel func()) {
			whileAtLeast("panel", colsLeft, cols, func() {
				emit("MOVD $0, %v", t.row)
				panel()
				emit("ADD $%d, %v", 4*cols, t.col)
			})
		}

		dense, severalRows := newLabel("dense"), newLabel("severalRows")
		emit("MOVBU Product_SkipZeros(%v), %v", t.p, t.cursor)
		emit("CBZ %v, %s", t.cursor, dense)
		t.skipsZeros = true
		for _, cols := range []int{4 * lanes, lanes} {
			panels(cols, func() {
				emit("MOVD %v, %v", rows, rowsLeft)
				countDown("row", rowsLeft, 1, func() {
					t.tile(1, cols/4)
					emit("ADD $1, %v", t.row)
				})
			})
		}
		t.skipsZeros = false
		emit("RET")

		place(dense)
		emit("CMP $1, %v", rows)
		emit("BNE %s", severalRows)
		for _, cols := range []int{4 * lanes, 2 * lanes} {
			panels(cols, func() { t.tile(1, cols/4) })
		}
		place(severalRows)
		panels(lanes, func() {
			emit("MOVD %v, %v", rows, rowsLeft)
			t.panel(rowsLeft)
		})
	})
}

// tiler holds the registers that locate a tile. Strides and col are in bytes.
type tiler struct {
	p, stride, aRow, aDepth, startRow register
	col, row                          register
	cursor, offset, count             register
	a                                 [tileRows]register

	// The tile being written.
	rows, vectors int
	skipsZeros    bool
}

func (t *tiler) field(name string) register { return load("Product_%s(%v)", name, t.p) }

func (t *tiler) loadField(name string, to register) { emit("MOVD Product_%s(%v), %v", name, t.p, to) }

func (t *tiler) panel(rowsLeft register) {
	fours := newLabel("fours")
	for rows := tileRows; rows > 0; rows-- {
		if rows == 4 {
			place(fours)
		}
		whileAtLeast("tile", rowsLeft, rows, func() {
			if rows == tileRows { // 7 and 8 go better as 4+3 and 4+4
				emit("SUB $7, %v, %v", rowsLeft, t.count)
				emit("CMP $2, %v", t.count)
				emit("BLO %s", fours)
			}
			t.tile(rows, lanes/4)
			emit("ADD $%d, %v", rows, t.row)
		})
	}
}

func (t *tiler) tile(rows, vectors int) {
	t.rows, t.vectors = rows, vectors
	t.start()
	t.multiply()
	t.finish()
	t.loadField("Out", t.cursor)
	t.eachPair(t.stride, func(sum vector, offset int) { storePair(sum, t.cursor, offset) })
}

// eachPair walks the cursor from the start of a matrix over the tile, two sums at a time.
func (t *tiler) eachPair(stride register, visit func(sum vector, offset int)) {
	emit("MADD %v, %v, %v, %v", t.row, t.cursor, stride, t.cursor)
	emit("ADD %v, %v", t.col, t.cursor)
	for row := range t.rows {
		if row > 0 {
			emit("ADD %v, %v", stride, t.cursor)
		}
		for v := 0; v < t.vectors; v += 2 {
			visit(vector(row*t.vectors+v), v*vectorBytes)
		}
	}
}

func (t *tiler) start() {
	fromZero, started := newLabel("fromZero"), newLabel("started")
	t.loadField("Start", t.cursor)
	emit("CBZ %v, %s", t.cursor, fromZero)
	t.eachPair(t.startRow, func(sum vector, offset int) { loadPair(t.cursor, offset, sum) })
	emit("B %s", started)
	place(fromZero)
	for sum := range vector(t.rows * t.vectors) {
		zero(sum)
	}
	place(started)
}

func (t *tiler) multiply() {
	t.loadField("A", t.a[0])
	emit("MADD %v, %v, %v, %v", t.row, t.a[0], t.aRow, t.a[0])
	for row := 1; row < t.rows; row++ {
		emit("ADD %v, %v, %v", t.aRow, t.a[row-1], t.a[row])
	}
	emit("MOVD $0, %v", t.offset)
	t.loadField("B", t.cursor)
	emit("ADD %v, %v", t.col, t.cursor)
	t.loadField("Depth", t.count)

	countDown("depth", t.count, 1, func() {
		next := newLabel("next")
		if t.skipsZeros {
			bits := t.a[1] // a single row leaves it free
			emit("MOVWU (%v)(%v), %v", t.a[0], t.offset, bits)
			emit("TSTW $%#x, %v", 1<<31-1, bits)
			emit("BEQ %s", next)
		}
		for first := 0; first < t.vectors; first += 4 {
			loadPair(t.cursor, first*vectorBytes, firstOfB)
			loadPair(t.cursor, (first+2)*vectorBytes, firstOfB+2)
			for row := range t.rows {
				x := firstOfA + vector(row%4)
				if first == 0 { // only a single row has more than four vectors, so x stays
					emit("FMOVS (%v)(%v), F%d", t.a[row], t.offset, x)
				}
				for v := range vector(4) {
					addFirstLane(x, firstOfB+v, vector(row*t.vectors+first)+v)
				}
			}
		}
		place(next)
		emit("ADD %v, %v", t.aDepth, t.offset)
		emit("ADD %v, %v", t.stride, t.cursor)
	})
}

func (t *tiler) finish() {
	notRectified, finished := newLabel("notRectified"), newLabel("finished")
	emit("MOVBU Product_Rectify(%v), %v", t.p, t.cursor)
	emit("CBZ %v, %s", t.cursor, notRectified)
	for sum := range vector(t.rows * t.vectors) {
		isNegative(sum, firstOfB) // FMAX would turn -0 into 0
		zeroWhere(firstOfB, sum, sum)
	}
	emit("B %s", finished)

	place(notRectified)
	t.loadField("Mask", t.cursor)
	emit("CBZ %v, %s", t.cursor, finished)
	t.eachPair(t.stride, func(sum vector, offset int) {
		loadPair(t.cursor, offset, firstOfB)
		for v := range vector(2) {
			isZero(firstOfB+v, firstOfB+v)
			zeroWhere(firstOfB+v, sum+v, sum+v)
		}
	})
	place(finished)
}
