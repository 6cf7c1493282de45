package load

import (
	"fmt"
	"strings"
	"testing"
)

// flatten reads a table into one line of text.
func flatten(text string) (string, error) {
	var out strings.Builder
	columns := Columns{Required: []string{"from", "to"}, Optional: []string{"loss-rate"}}
	err := Table(strings.NewReader(text), "T", columns, func(row Row) error {
		rate, err := row.Number("loss-rate")
		fmt.Fprintf(&out, "%s>%s:%s ", row.Text("from"), row.Text("to"), rate)
		return err
	})
	return out.String(), err
}

func tableForms() map[string]string {
	return map[string]string{
		"clean":               "from,to,loss-rate\n1,2,0.125\n3,4,\n",
		"a short row":         "from,to,loss-rate\n1,2,0.125\n3,4",
		"decimal commas":      "from;to;loss-rate\r\n1;2;0,125\r\n3;4;\r\n",
		"quoted":              "\"from\", \"to\",\"loss-rate\"\n\"1\", \"2\",\"0,125\"\n3,4,\"\"\n",
		"order and case":      "\ufeffLoss Rate\tTO\tFrom\n0.125\t2\t1\n\t4\t3\n",
		"title and gaps":      "sep=,\nLinks from A to B,,\n,,\n\n,from,to,loss_rate,\n,1,2,0.125,\n,,,,\n,3,4,,\n",
		"notes":               "from,Remarks,to,loss-rate\n1,\"link #1, weak\",2,0.125\n3,see #2,4,\n",
		"comments":            "# from here to there\nfrom,to,loss-rate\n# none\n1,2,0.125 # an eighth\n3,4,\n",
		"a header as comment": "# from,to,loss-rate\n1,2,0.125\n3,4,\n",
	}
}

func TestTableReadsAlikeHoweverItWasSaved(t *testing.T) {
	for name, text := range tableForms() {
		if got, err := flatten(text); err != nil || got != "1>2:0.125 3>4: " {
			t.Errorf("%s: got %q, error %v", name, got, err)
		}
	}
}

func TestTableFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "T: there is no header: it needs the columns from,to",
		"1,2,0.5\n":                         "line 1: there is no header",
		"from,to\n":                         "there are no rows under the header",
		"from,to,los-rate\n1,2,3":           `line 1: there is no column "los-rate": did you mean loss-rate?`,
		"from,loss-rate\n1,2":               "the header has no column to",
		"from,to,to\n1,2,3":                 "the column to comes twice",
		"from,to\n1,\n":                     "line 2: to is empty",
		"from,to,loss-rate\n1,2,0,5":        `cell 4, "5", is under no heading: is there a decimal comma before it?`,
		"from,to,loss-rate\n1,2,\"1,500\"":  "could be 1.500 or 1500",
		"from,to,loss-rate\n1,\"2,0.5":      "a quote is out of place",
		"from to loss-rate\n1 2 0.5\n3 4\n": "line 3: there are 2 cells under 3 headings",
	} {
		if _, err := flatten(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got error %v, want only %q", text, err, want)
		}
	}
}

// FuzzTable checks that a table is either refused or gives rows with their required cells.
func FuzzTable(f *testing.F) {
	for _, text := range tableForms() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows := 0
		err := Table(strings.NewReader(text), "", Columns{Required: []string{"from", "to"}, Optional: []string{"loss-rate"}}, func(row Row) error {
			if rows++; row.Text("from") == "" || row.Text("to") == "" {
				t.Errorf("line %d lacks a required cell", row.Line)
			}
			return nil
		})
		if err == nil && rows == 0 {
			t.Error("no rows and no error")
		}
	})
}
