package main

const outputs = 3

// The vectors of the head: 12 sums for each of two rows, then these.
const (
	headWeights vector = 24 // a pair
	headInputs  vector = 26 // a pair for each row
	headSpare   vector = 30
	headBias    vector = 31
)

// headSum holds one of the four quarters of an output's 16 lanes.
func headSum(row, output, quarter int) vector { return vector((row*outputs+output)*4 + quarter) }

// head takes two rows at a time, then the last.
func head() {
	function("headNEON", 88, func() {
		q, x, params := argument("q_base", 0), argument("x_base", 24), argument("params_base", 48)
		rowsLeft, stride, left := argument("rows", 72), inBytes(argument("width", 80)), newRegister()
		inputs := []register{x, newRegister()}
		weights := []register{newRegister(), newRegister(), newRegister()}
		emit("ADD %v<<1, %v, %v", stride, params, left)
		emit("ADD %v, %v", stride, left)
		emit("FMOVQ (%v), F%d", left, headBias)

		for _, rows := range []int{2, 1} {
			whileAtLeast("rows", rowsLeft, rows, func() {
				emit("ADD %v, %v, %v", stride, x, inputs[1])
				emit("MOVD %v, %v", params, weights[0])
				emit("ADD %v, %v, %v", stride, params, weights[1])
				emit("ADD %v<<1, %v, %v", stride, params, weights[2])
				emit("MOVD %v, %v", stride, left)
				dotRows(inputs[:rows], weights, left)
				emit("MOVD %v, %v", inputs[rows-1], x)
				for row := range rows {
					storeRow(row, q)
				}
			})
		}
	})
}

// dotRows leaves each pointer at the end of its row.
func dotRows(inputs, weights []register, bytesLeft register) {
	for sum := range headSum(len(inputs), 0, 0) {
		zero(sum)
	}
	countDown("dot", bytesLeft, 4*lanes, func() {
		for quarter := 0; quarter < 4; quarter += 2 {
			for row, x := range inputs {
				loadPair(x, quarter*vectorBytes, headInputs+vector(2*row))
			}
			for output, w := range weights {
				loadPair(w, quarter*vectorBytes, headWeights)
				for row := range inputs {
					for v := range vector(2) {
						native("VFMLA", headWeights+v, headInputs+vector(2*row)+v, headSum(row, output, quarter)+v)
					}
				}
			}
		}
		for _, pointers := range [][]register{inputs, weights} {
			for _, pointer := range pointers {
				emit("ADD $%d, %v", 4*lanes, pointer)
			}
		}
	})
}

// storeRow sums a row's lanes in the order of the portable dot, adds the biases and stores three floats.
func storeRow(row int, q register) {
	const t = headSpare
	for quarter := range 4 {
		a, b, c := headSum(row, 0, quarter), headSum(row, 1, quarter), headSum(row, 2, quarter)
		// First a = [a0+a2, a1+a3, b0+b2, b1+b3], and c likewise with itself.
		for _, pair := range [][2]vector{{a, b}, {c, c}} {
			doubles("VZIP2", pair[1], pair[0], t)
			doubles("VZIP1", pair[1], pair[0], pair[0])
			add(t, pair[0], pair[0])
		}
		addPairs(c, a, a) // [Σa, Σb, Σc, Σc]
	}
	sum := headSum(row, 0, 0)
	add(sum+2, sum, sum)
	add(sum+3, sum+1, sum+1)
	add(sum+1, sum, sum)
	add(headBias, sum, sum)
	emit("FMOVD.P F%d, 8(%v)", sum, q)
	emit("VST1.P V%d.S[2], 4(%v)", sum, q)
}
