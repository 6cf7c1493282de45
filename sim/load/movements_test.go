package load

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"manet/plane"
)

func readAll(o MovementOptions, texts ...string) (Moved, error) {
	var files []File
	for i, text := range texts {
		files = append(files, File{fmt.Sprint("F", i), strings.NewReader(text)})
	}
	return Movements(files, o)
}

// census lists the nodes that are there at a time, as "number=name x,y,z", to the centimetre.
func census(m plane.Movement, time float64) string {
	traits := plane.TraitsOf(m)
	var nodes []string
	for index, id := range m.IDs() {
		if !traits.Absences.Present(int32(index), time) {
			continue
		}
		node, label := plane.Node{Index: index}, fmt.Sprint(id)
		state := m.First(node)
		state.Follow(m, node, time)
		if traits.Names != nil && traits.Names[index] != "" {
			label += "=" + traits.Names[index]
		}
		at := state.Position(time)
		round := func(v float64) float64 { return math.Round(v*100)/100 + 0 }
		nodes = append(nodes, strings.TrimSuffix(fmt.Sprintf("%s %v,%v,%v", label, round(at.X), round(at.Y), round(at.Z)), ",0"))
	}
	return strings.Join(nodes, "; ")
}

type kind struct {
	format, text string
	want         string // the census at 12 s
}

// sampled is a table in which node 0 has a row each second until 40 s, and node 1 from 20 s.
func sampled() string {
	text := "time,node,x,y\n"
	for t := range 41 {
		text += fmt.Sprintf("%d,0,%d,0\n", t, 10*t)
		if t >= 20 {
			text += fmt.Sprintf("%d,1,5,%d\n", t, t)
		}
	}
	return text
}

func kinds() map[string]kind {
	const pair = "0 120,60; 1 500,500"
	switching := func(off, on string) string {
		return placed(1, 0, 200, 0, 400, 0) + fmt.Sprintf("$ns_ at 9 \"$node_(1) %s\"\n$ns_ at 5 \"$node_(1) %s\"\n"+
			"$ns_ at 5 \"$node_(2) %[2]s\"\n", on, off)
	}
	return map[string]kind{
		"any variables": {"", "$n0 set X_ 15\n$n0 set Y_ 25\n$n1 set X_ 215\n$n1 set Y_ 25\n$sim at 2 \" $n1 setdest 215 125 4 \"", "0 15,25; 1 215,65"},
		"two families":  {"", "$car(0) set X_ 1\n$car(0) set Y_ 2\n$bs(0) set X_ 300\n$bs(0) set Y_ 4\n$sink set X_ 5\n$sink set Y_ 6", "0 1,2; 1=bs(0) 300,4; 2=sink 5,6"},
		"cosmetic":      {"", placed(30, 30) + "$ns_ initial_node_pos $node_(0) 25\n$node_(0) color red\n$ns_ at 1 \"$node_(0) label \\\"a b\\\"\"\n$ns_ at 9 \"$node_(3) reset\";", "0 30,30"},
		"a warm-up":     {"", placed(0, 0) + moved(0, -10, 200, 0, 2), "0 44,0"},
		"switch":        {"", switching("switch OFF", "switch ON"), "0 1,0; 1 200,0"},
		"off":           {"", switching("off", "on"), "0 1,0; 1 200,0"},
		"shutdown":      {"", switching("shutdown", "startup"), "0 1,0; 1 200,0"},
		"ns-2 heights":  {"", placed(0, 0, 0, 0) + "$node_(1) set Z_ 80\n" + moved(1, 2, 300, 0, 1) + `$ns_ at 5 "$node_(1) set Z_ 90"`, "0 0,0; 1 10,0,90"},
		"a climb":       {"", placed(0, 0) + `$ns_ at 2 "$node_(0) setdest3d 0 300 400 5"`, "0 0,30,40"},
		"INET":          {"", "0 1000 500 3000 100 6000 500 4000", "0 1600,500,3120"},
		"named 3D":      {"bonnmotion-3d", level3D, "0 220,100"},
		"named 2D":      {"BonnMotion", level3D, "0 64,140"},
		"disaster":      {"", strings.ReplaceAll("0.0 0 0 0.0 20 200 0 0.0 0.0 5 5 0.0 10 9 9 2.0 20 7 7 1.0 0.0 1 1 2.0 6 3 3 1.0 20 3 3 0.0", " ", "\n"), "0 120,0; 2 3,3"},

		"a table":       {"", "time,node,x,y\n0,0,0,0\n0,1,500,500\n20,0,200,100\n", pair},
		"a spreadsheet": {"", "\ufeffMy walk;;\r\n;;\r\nY (m);Speed;Node ID;X (m);Time (s)\r\n100,0;3;0;200;20\r\n;;;;\r\n500;;1;500;0\r\n0;;0;0;0,0\r\n", pair},
		"a comment":     {"", "#Time(s), Device ID, X,Y,Z\n0, 0 ,0, 0 ,0\n0, 1, 500, 500, 0\n20,0,200,100,0", pair},
		"units":         {"", "t_ms\tid\tx_km\ty\n0\t0.0\t0\t0\n0\t1.0\t0.5\t500m\n20000\t0.0\t0.2\t100\n", pair},
		"epoch":         {"", "timestamp,id,x,y\n1700000020000,0,200,100\n1700000000000,0,0,0\n1700000005000,1,500,500\n", pair},
		"ISO":           {"", "time,id,x,y\n2024-03-31T23:59:50Z,0,0,0\n2024-04-01 02:00:10+02:00,0,200,100\n2024-04-01 00:00:00,1,500,500\n", pair},
		"date and time": {"", "date,time,id,x,y\n2024/03/31,23:59:50,0,0,0\n2024/04/01,00:00:10,0,200,100\n2024/04/01,00:00:00,1,500,500\n", pair},
		"names":         {"", "node,time,x,y,alt\nuav b,0,0,0,0\n4,0,1,1,\nuav b,24,0,0,100\n", "4 1,1; 5=uav b 0,0,50"},
		"still places":  {"", "x,y\n10,20\n300,40\n", "0 10,20; 1 300,40"},
		"bare places":   {"", "10 20\n300 40\n", "0 10,20; 1 300,40"},
		"one path":      {"t,x,y", "0 0 0\n10 100 0\n20 100 100\n", "0 100,20"},
		// On the equator a thousandth of a degree is 111.32 m east, and 110.57 m north.
		"degrees":       {"", "id,lat,lon\n0,0,10\n1,0.001,10.001\n", "0 0,0; 1 111.32,110.57"},
		"coming":        {"", sampled(), "0 120,0"},
		"SUMO's CSV":    {"", "timestep_time;vehicle_id;vehicle_x;vehicle_y\n10.00;;;\n11.00;1.0;1.50;2.00\n12.00;1.1;3.50;4.00\n", "1=1.1 3.5,4"},
		"Cooja":         {"cooja", "0 0 10 10\n1 0 90 10\n1 5 90 60\n0 15 40 10\n", "0 10,10; 1 90,60"},
		"Cooja, headed": {"", "#node time(s) x y\n0 0 10 10\n0 15 40 10\n", "0 10,10"},
		"Cooja, alone":  {"", "0 0 10 10\n1 0 90 10\n1 5 90 60\n0 5 40 10\n", "0 40,10; 1 90,60"},
		"columns":       {"id,t,x,y", "0 0 10 10\n0 15 40 10\n", "0 34,10"},
		"odd headings":  {"t,-,id,x,y", "a,b,c,d,e\n0,on,0,0,0\n0,on,1,500,500\n20,off,0,200,100\n", pair},
		"The ONE":       {"", "100 120 -50 450 0 500\n100 p0 -50 0\n100 p1 450 500\n120 p0 150 100\n", "0=p0 120,60; 1=p1 500,500"},
		"FCD":           {"", fcd(`10 vehicle id="b" x="0" y="0" z="0"`, `14 vehicle y='8' x='4' z='2' id='b'`), "0=b 2,4,1"},
	}
}

func TestKindsOfMovementFile(t *testing.T) {
	for name, c := range kinds() {
		for _, text := range []string{c.text, gzipped(c.text)} {
			if m, err := readAll(MovementOptions{Format: c.format}, text); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if got := census(m, 12); got != c.want {
				t.Errorf("%s: got %s, want %s", name, got, c.want)
			}
		}
	}
}

func TestSavedMovementKeepsHeightsNamesAndAbsences(t *testing.T) {
	for name, c := range kinds() {
		m, _ := readAll(MovementOptions{Format: c.format}, c.text)
		var file bytes.Buffer
		if _, err := WriteMovement(&file, m, 1, 50); err != nil {
			t.Fatal(err)
		}
		again, err := readAll(MovementOptions{}, file.String())
		for time := 0.0; time < 50; time++ {
			if err != nil || census(again, time) != census(m, time) {
				t.Fatalf("%s differs at %v s, with error %v, when read from:\n%s", name, time, err, &file)
			}
		}
	}
}

func TestFilesJoin(t *testing.T) {
	const walker, sinks = "0 0 0 20 200 0", "node,x,y\n0,5,5\n3,70,70"
	for want, texts := range map[string][]string{
		"0 40,30":                             {moved(0, 2, 400, 300, 5), placed(0, 0)},
		"0 120,0; 1 120,0":                    {walker, walker},
		"0 5,5; 3 70,70; 4 120,0; 5=mast 1,2": {walker, sinks, "name,x,y\nmast,1,2"},
		"0 12,0; 1 2,0": {
			"t,id,x,y\n1700000000,0,0,0\n1700000100,0,100,0", "t,id,x,y\n1700000010,1,0,0\n1700000110,1,100,0",
		},
	} {
		if m, err := readAll(MovementOptions{}, texts...); err != nil || census(m, 12) != want {
			t.Errorf("%q: error %v, want %s", texts, err, want)
		}
	}
}

func TestMovementRefusals(t *testing.T) {
	script := strings.Repeat("set val(x) 500\n", 50) + "set ns_ [new Simulator]\n" + placed(1, 1)
	format := func(text string) MovementOptions { return MovementOptions{Format: text} }
	wide := "" // t, id, x, y and a velocity, which BonnMotion could have as two waypoints
	for i := range 12 {
		wide += fmt.Sprintln(i/2, i%2, 10*i, 500, 20, 0)
	}
	type files = []string
	for _, c := range []struct {
		want    string
		texts   files
		options MovementOptions
	}{
		{want: "F0: this is a whole ns-2 script: turn it into a scenario with manet import FILE --out DIR", texts: files{script}},
		{want: "is Tcl that has to be run", texts: files{"$node_(0) set X_ [expr 5*2]"}},
		{want: "is no movement", texts: files{placed(1, 1) + "$node_(0) color red; $node_(0) set X_ 5"}},
		{want: "give it to --activity", texts: files{`$ns_ at 0.0 "$g(0) start"; # SUMO-ID: 0`}},
		{want: "F1: line 1: node 0 starts somewhere else in F0", texts: files{placed(1, 1), placed(200, 1)}},
		{want: "F1: node 0 is in F0 too", texts: files{placed(1, 1), "node,x,y\n0,1,1"}},
		{want: `node "a" is in F0 too`, texts: files{"node,x,y\na,1,1", "node,x,y\na,1,1"}},
		{want: "id,t,x,y (cooja, if nodes jump) or t,id,x,y", texts: files{"0 0 5 5\n1 0 5 5\n0 1 5 5\n1 1 5 5"}},
		{want: "no column is known to have times", texts: files{"frame,id,x,y\n0,1,0,0\n1,1,50,0"}},
		{want: "no column is known to have nodes", texts: files{"t,x,y\n0,0,0\n0,90,90\n1,5,5"}},
		{want: "call their columns lon and lat", texts: files{"x,y\n8.5417,47.3769\n8.5512,47.3801"}},
		{want: `line 3: x is "1.200", which could be`, texts: files{"x;y\n0,5;1\n1.200;3"}},
		{want: `line 2: y is "#N/A"`, texts: files{"x,y\n1,#N/A"}},
		{want: "line 2: there are 3 cells, for 2 columns", texts: files{"x,y\n1,5,2"}},
		{want: `the time is "01/02/2024 10:00:00"`, texts: files{"t,x,y\n01/02/2024 10:00:00,1,1"}},
		{want: `line 3: "#2" could start a comment`, texts: files{"id,x,y\n\"#1\",1,1\n#2,50,50\n# 3,9,9"}},
		{want: "if it passes midnight", texts: files{"time,x,y\n23:59:58,0,0\n00:00:02,90,0"}},
		{want: "t,id,x,y,-,-", texts: files{wide}},
		{want: `not SUMO's fcd-export`, texts: files{"<routes/>"}},
		{want: "line 2: a vehicle or a person must", texts: files{fcd(`0 vehicle id="a" speed="3"`)}},
		{"there are 4 cells, for the columns id,x,y", files{"0 1 2 3"}, format("id,x,y")},
		{`has "speed"`, files{"0 1 2"}, format("x,y,speed")},
		{"it must be cooja, one, bonnmotion or bonnmotion-3d", files{"0 1 2"}, format("ns3")},
		{"--movement-format has no effect", files{placed(1, 1)}, format("cooja")},
		{"--presence always has no effect", files{placed(1, 1)}, MovementOptions{AlwaysPresent: true}},
		{"--activity has no effect", files{kinds()["FCD"].text}, MovementOptions{Activity: &File{}}},
	} {
		if _, err := readAll(c.options, c.texts...); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.60q: got error %v, want only %q", c.texts, err, c.want)
		}
	}
	_, err := readFlows(script)
	wantError(t, "a script as flows", err, "F: this is a whole ns-2 script")
}

func TestMovementWarnings(t *testing.T) {
	late := placed(0, 0, 0, 0)
	for i := range 20 {
		late += moved(0, float64(i), 500, 0, 1) + moved(1, float64(200+i), 500, 0, 1)
	}
	for text, want := range map[string]string{
		late:                                 "some nodes seem to enter late",
		"id,x,y\ncar,0,0\nCar,90,0":          `"car" and "Car" are read as two nodes`,
		"t,x,y\n45372.41,0,0\n45372.42,90,0": "a spreadsheet's dates",
		"frame,x,y\n1,0,0\n2,90,0":           `the columns "frame" are not read`,
		"t,id,x,y\n0,1,0,0\n0,1,90,0":        "at a second place at one time",
		kinds()["Cooja, alone"].text:         "is read as Cooja's",
	} {
		if m, err := readAll(MovementOptions{}, text); err != nil || !strings.Contains(m.Warnings.Error(), want) {
			t.Errorf("%.60q: error %v and warnings %v, want %q", text, err, m.Warnings, want)
		}
	}
}

func TestOutages(t *testing.T) {
	m, _ := readAll(MovementOptions{}, "node,x,y\n4,0,0\nmast,90,0\n")
	absences, err := Outages(strings.NewReader("Node;From;To\nmast;1min;\n4;2,5;10\n4;8;12\n"), "O", m)
	if got := fmt.Sprint(absences); err != nil || got != "[[{2.5 12}] [{60 +Inf}]]" {
		t.Errorf("got %s, error %v", got, err)
	}
	for row, want := range map[string]string{"3,1,2": "no node of that number", "bus,1,2": "no node of that name", "4,2,2": "must be after from"} {
		_, err := Outages(strings.NewReader("node,from,to\n"+row), "O", m)
		wantError(t, row, err, want)
	}
}

// FuzzOutages checks that whatever is accepted has spans that are in order and apart.
func FuzzOutages(f *testing.F) {
	f.Add("node,from,to\nmast,1min,\n4,2.5,10\n")
	m, _ := readAll(MovementOptions{}, "node,x,y\n4,0,0\nmast,90,0\n")
	f.Fuzz(func(t *testing.T, text string) {
		absences, _ := Outages(strings.NewReader(text), "", m)
		for _, spans := range absences {
			for i, s := range spans {
				if !(s.From >= 0 && s.From < s.To) || i > 0 && s.From <= spans[i-1].To {
					t.Errorf("accepted %v", spans)
				}
			}
		}
	})
}

// FuzzFormats checks that files read with options give nodes, or an error.
func FuzzFormats(f *testing.F) {
	for _, c := range kinds() {
		f.Add(c.format, c.text, "")
	}
	f.Add("", export, exportActivity)
	f.Fuzz(func(t *testing.T, format, text, activity string) {
		o := MovementOptions{Format: format}
		if activity != "" {
			o.Activity = &File{"", strings.NewReader(activity)}
		}
		if m, err := readAll(o, text); err == nil && len(m.IDs()) == 0 {
			t.Error("no nodes and no error")
		}
	})
}
