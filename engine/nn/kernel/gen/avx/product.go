package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tileRows = 6
	lanes    = 16 // kernel.Lanes
)

// product walks Out in panels of columns, and each panel in tiles of up to six
// rows, whose sums stay in registers for the whole depth. The widest tile is 6x16
// on AVX2 and 6x64 on AVX-512; every smaller one has code of its own. A tile needs
// eight sums to hide the latency of its multiply-adds, so a single row has wider ones.
func (w width) product() {
	function("product"+w.name, "func(p *byte, stride int)")
	t := tiler{width: w, p: param("p"), stride: inBytes(param("stride")), col: copyOf(imm(0))}
	t.aRow = inBytes(copyOf(field(t.p, "Product_ARow")))
	t.aDepth = inBytes(copyOf(field(t.p, "Product_ADepth")))

	colsLeft := copyOf(field(t.p, "Product_Cols"))
	panels := func(vectors int, panel func(vectors int)) {
		whileAtLeast("panel", colsLeft, vectors*w.bytes/4, func() {
			t.row = copyOf(imm(0))
			panel(vectors)
			asm.ADDQ(imm(vectors*w.bytes), t.col)
		})
	}
	widest := (w.registers - 2) / (tileRows + 1) // a sum per row and one vector of B, besides two of A

	dense, severalRows := newLabel("dense"), newLabel("severalRows")
	asm.CMPB(field(t.p, "Product_SkipZeros"), operand.U8(0))
	asm.JEQ(dense)
	t.skipsZeros = true
	for vectors := w.registers / 2; vectors*w.bytes >= 4*lanes; vectors /= 2 {
		panels(vectors, t.rowByRow)
	}
	t.skipsZeros = false
	finish()

	place(dense)
	asm.CMPQ(field(t.p, "Product_Rows"), imm(1))
	asm.JNE(severalRows)
	for vectors := w.registers / 2; vectors > widest; vectors /= 2 {
		panels(vectors, func(vectors int) { t.tile(1, vectors) })
	}
	place(severalRows)
	for vectors := widest; vectors > 0; vectors -= lanes * 4 / w.bytes {
		panels(vectors, t.panel)
	}
	finish()
}

// tiler holds the registers that locate a tile. Strides and col are in bytes.
type tiler struct {
	width
	p, stride, aRow, aDepth reg.Register
	col, row                reg.Register
	skipsZeros              bool
}

func (t *tiler) rowByRow(vectors int) {
	repeat("row", copyOf(field(t.p, "Product_Rows")), func() {
		t.tile(1, vectors)
		asm.INCQ(t.row)
	})
}

func (t *tiler) panel(vectors int) {
	rowsLeft, fours := copyOf(field(t.p, "Product_Rows")), newLabel("fours")
	for rows := tileRows; rows > 0; rows-- {
		if rows == 4 {
			place(fours)
		}
		whileAtLeast("tile", rowsLeft, rows, func() {
			if rows == tileRows { // 7 and 8 go better as 4+3 and 4+4
				beyond := asm.GP64()
				asm.LEAQ(at(rowsLeft, -7), beyond)
				asm.CMPQ(beyond, imm(2))
				asm.JCS(fours)
			}
			t.tile(rows, vectors)
			asm.ADDQ(imm(rows), t.row)
		})
	}
}

func (t *tiler) tile(rows, vectors int) {
	sums := make([][]reg.Register, rows)
	for i := range rows * vectors {
		sums[i/vectors] = append(sums[i/vectors], t.vector(i))
	}
	t.start(sums)
	t.multiply(sums)
	t.store(sums)
}

// spare returns the registers that hold no sum, from the last down.
func (t *tiler) spare(i int) reg.Register { return t.vector(t.registers - 1 - i) }

// eachSum calls visit with each sum and its place in the matrix of that field.
func (t *tiler) eachSum(sums [][]reg.Register, matrix string, stride reg.Register, visit func(reg.Register, operand.Mem)) {
	cursor := copyOf(t.row)
	asm.IMULQ(stride, cursor)
	asm.ADDQ(t.col, cursor)
	asm.ADDQ(field(t.p, matrix), cursor)
	for r, row := range sums {
		if r > 0 {
			asm.ADDQ(stride, cursor)
		}
		for v, sum := range row {
			visit(sum, at(cursor, v*t.bytes))
		}
	}
}

func (t *tiler) start(sums [][]reg.Register) {
	fromZero, started := newLabel("fromZero"), newLabel("started")
	asm.CMPQ(field(t.p, "Product_Start"), imm(0))
	asm.JEQ(fromZero)
	stride := inBytes(copyOf(field(t.p, "Product_StartRow")))
	t.eachSum(sums, "Product_Start", stride, func(sum reg.Register, m operand.Mem) { asm.VMOVUPS(m, sum) })
	asm.JMP(started)
	place(fromZero)
	for _, row := range sums {
		for _, sum := range row {
			zero(sum)
		}
	}
	place(started)
}

func (t *tiler) multiply(sums [][]reg.Register) {
	a := []reg.Register{copyOf(t.row)} // one pointer for each three rows
	asm.IMULQ(t.aRow, a[0])
	asm.ADDQ(field(t.p, "Product_A"), a[0])
	if len(sums) > 3 {
		a = append(a, threeRowsOn(a[0], t.aRow))
	}
	b := copyOf(field(t.p, "Product_B"))
	asm.ADDQ(t.col, b)

	repeat("depth", copyOf(field(t.p, "Product_Depth")), func() {
		next := newLabel("next")
		if t.skipsZeros {
			asm.TESTL(imm(1<<31-1), at(a[0], 0))
			asm.JEQ(next)
		}
		bs := make([]operand.Op, len(sums[0]))
		for v := range bs {
			if bs[v] = at(b, v*t.bytes); len(sums) > 1 {
				asm.VMOVUPS(bs[v], t.spare(2+v))
				bs[v] = t.spare(2 + v)
			}
		}
		for r, row := range sums {
			x := t.spare(r % 2)
			asm.VBROADCASTSS(rowAt(a[r/3], t.aRow, r%3), x)
			for v, sum := range row {
				asm.VFMADD231PS(bs[v], x, sum)
			}
		}
		place(next)
		for _, pointer := range a {
			asm.ADDQ(t.aDepth, pointer)
		}
		asm.ADDQ(t.stride, b)
	})
}

func (t *tiler) store(sums [][]reg.Register) {
	notRectified, finished := newLabel("notRectified"), newLabel("finished")
	zeros := t.spare(0)
	zero(zeros)
	asm.CMPB(field(t.p, "Product_Rectify"), operand.U8(0))
	asm.JEQ(notRectified)
	for _, row := range sums {
		for _, sum := range row {
			asm.VMAXPS(sum, zeros, sum) // in this order, a NaN wins
		}
	}
	asm.JMP(finished)

	place(notRectified)
	asm.CMPQ(field(t.p, "Product_Mask"), imm(0))
	asm.JEQ(finished)
	t.eachSum(sums, "Product_Mask", t.stride, func(sum reg.Register, m operand.Mem) {
		t.keepIf(sum, zeros, notEqual, m, t.spare(1))
	})

	place(finished)
	t.eachSum(sums, "Product_Out", t.stride, func(sum reg.Register, m operand.Mem) { asm.VMOVUPS(sum, m) })
}
