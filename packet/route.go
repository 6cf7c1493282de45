package packet

// Hop is one step of a source route. A route ends with a hop from its last router to itself.
type Hop struct {
	From, To int32
	// Ticks is how long the transmission takes, where that is known in advance.
	Ticks int64
}

// Routes holds source routes end to end, so that forwarding a packet is adding
// 1 to its hop. The columns are apart because each loop of a run reads just one.
type Routes struct {
	Hops []Hop
	// Stations has the station at which a packet waits for each hop.
	Stations []int32
	// Flows has the flow that each hop belongs to.
	Flows []int32
}

// NewRoutes returns a table with room for that many hops.
func NewRoutes(hops int) Routes {
	return Routes{make([]Hop, 0, hops), make([]int32, 0, hops), make([]int32, 0, hops)}
}

// Add appends a flow's route, on which each transmission takes ticks, and
// returns its first hop. stationOf has the station of each router.
func (r *Routes) Add(flow int, route []int32, ticks int64, stationOf []int32) uint32 {
	first := len(r.Hops)
	for i, router := range route {
		hop := Hop{From: router, To: router}
		if i+1 < len(route) {
			hop.To, hop.Ticks = route[i+1], ticks
		}
		r.Hops = append(r.Hops, hop)
		r.Stations = append(r.Stations, stationOf[router])
		r.Flows = append(r.Flows, int32(flow))
	}
	return uint32(first)
}
