package nn

// A dueling head has four outputs: an advantage for each action, then the
// state's value. Q = value + advantage - mean advantage is linear in them, so it
// folds into a plain head.
const duelingOutputs = Actions + 1

// newDueling returns the dueling head that folds into plain.
func newDueling(plain *layer) *layer {
	dueling := newHead(plain.in, duelingOutputs)
	dueling.split(dueling.params, plain.params, 1.0/Actions)
	return &dueling
}

// fold writes the plain head's params, given those of the dueling head l.
func (l *layer) fold(plain, dueling []float32) {
	foldRows(plain, dueling, l.inStride)
	foldRows(plain[Actions*l.inStride:], dueling[l.biasAt():], 1)
}

// split centres a plain head's three rows to give the advantages, and makes the
// value share times their sum. A share of 1/3 inverts fold, and 1 is its gradient.
func (l *layer) split(dueling, plain []float32, share float32) {
	splitRows(dueling, plain, l.inStride, share)
	splitRows(dueling[l.biasAt():], plain[Actions*l.inStride:], 1, share)
}

func foldRows(plain, dueling []float32, n int) {
	q0, q1, q2 := plain[:n], plain[n:][:n], plain[2*n:][:n]
	a0, a1, a2, value := dueling[:n], dueling[n:][:n], dueling[2*n:][:n], dueling[3*n:][:n]
	for i := range value {
		shift := value[i] - (a0[i]+a1[i]+a2[i])*(1.0/Actions)
		q0[i], q1[i], q2[i] = a0[i]+shift, a1[i]+shift, a2[i]+shift
	}
}

func splitRows(dueling, plain []float32, n int, share float32) {
	q0, q1, q2 := plain[:n], plain[n:][:n], plain[2*n:][:n]
	a0, a1, a2, value := dueling[:n], dueling[n:][:n], dueling[2*n:][:n], dueling[3*n:][:n]
	for i := range value {
		sum := q0[i] + q1[i] + q2[i]
		mean := sum * (1.0 / Actions)
		a0[i], a1[i], a2[i], value[i] = q0[i]-mean, q1[i]-mean, q2[i]-mean, sum*share
	}
}
