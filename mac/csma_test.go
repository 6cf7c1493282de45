package mac

import (
	"slices"
	"testing"

	"manet/chance"
	"manet/eventlist"
	"manet/packet"
)

func TestControlPacketsGoFirstAndHaveAQueueOfTheirOwn(t *testing.T) {
	c := newLine(t, settings{Queue: 1}, 0, 100)
	c.send(1)
	c.send(1)
	c.send(1)
	c.queue(packet.Control, 0, 1)
	c.queue(packet.Control, 0, 1)
	c.expect("dropped queue 3 at 0", "dropped queue 5 at 0", "arrived 1 at 1", "arrived 4 at 1", "arrived 2 at 1")
}

func TestABystanderOverhearsData(t *testing.T) {
	c := newLine(t, settings{}, 0, 100, -200, -300)
	c.send(1)
	c.expect("heard 1 at 2", "arrived 1 at 1")
}

func TestSevenUnansweredRTSBreakALinkAndAllPacketsForItComeBack(t *testing.T) {
	c := newLine(t, settings{Queue: 9}, 0, 300, -100)
	c.send(1)
	c.send(2)
	c.send(1)
	var windows []int64
	for drawn := (chance.Draws{}); len(c.log) == 0; c.step(eventlist.Never) {
		if s := &c.stations[0]; s.random != drawn {
			drawn, windows = s.random, append(windows, s.window)
		}
	}
	if want := []int64{31, 63, 127, 255, 511, 1023, 1023}; !slices.Equal(windows, want) {
		t.Errorf("the windows are %v, want %v", windows, want)
	}
	c.expect("broke retry_limit 1 at 0", "broke retry_limit 3 at 0", "arrived 2 at 2")
}

// Router 2 is hidden from router 0, and router 3 from router 1.
func hiddenSenders(t *testing.T) *line { return newLine(t, settings{}, 0, 240, 600, -360) }

func TestFourLostDataFramesBreakALink(t *testing.T) {
	c := hiddenSenders(t)
	c.send(1)
	for range 4 {
		c.untilOnAir(0, data)
		c.blurt(2, 100*microsecond)
		c.wait(4400 * microsecond)
	}
	c.expect("broke retry_limit 1 at 0")
	if c.air().collisions.Value != 4 {
		t.Errorf("%v collisions", c.air().collisions.Value)
	}
}

func TestAFrameWhoseACKWasLostIsPassedUpOnce(t *testing.T) {
	c := hiddenSenders(t)
	c.send(1)
	c.untilOnAir(1, ack)
	c.blurt(3, 100*microsecond)
	c.expect("arrived 1 at 1")
	if sent := c.Load(0).Transmissions; sent != 2 {
		t.Errorf("%d data frames", sent)
	}
}

func TestAFrameSurvivesOnlyALaterOneThatIs10DecibelsWeaker(t *testing.T) {
	for _, test := range []struct {
		first, second float64
		survives      bool
	}{
		{200, 360, true}, {200, 350, false}, // power falls as the fourth power of distance: the ratio is 1.78
		{20, 65, true}, {20, 62, false}, // and nearby as its square: 3.16
		{200, 20, false},
	} {
		c := newLine(t, settings{}, 0, -test.first, test.second)
		c.blurt(1, millisecond)
		c.wait(100 * microsecond)
		c.blurt(2, millisecond)
		c.wait(10 * millisecond)
		if slices.Contains(c.log, "heard 1 at 0") != test.survives || slices.Contains(c.log, "heard 2 at 0") {
			t.Errorf("%+v: got %q", test, c.log)
		}
	}
}

func TestAFrameThatIsOnlySensedCapturesTheRadioToo(t *testing.T) {
	for weakAt, heard := range map[float64]bool{540: true, 400: false} {
		c := newLine(t, settings{}, 0, -260, weakAt, 100)
		c.blurt(1, millisecond)
		c.blurt(2, 5*millisecond)
		c.wait(2 * millisecond)
		c.blurt(3, millisecond)
		c.wait(10 * millisecond)
		if slices.Contains(c.log, "heard 3 at 0") != heard {
			t.Errorf("with the long frame from %v m: got %q", weakAt, c.log)
		}
	}
}

func TestARouterHearsNothingWhileItTransmits(t *testing.T) {
	c := newLine(t, settings{}, 0, 100)
	c.blurt(0, millisecond)
	c.wait(100 * microsecond)
	c.blurt(1, 3*millisecond)
	c.expect()
}

// holdsUntil returns the time from which a router takes the channel for idle.
func (c *line) holdsUntil(id int32) int64 { return c.air().groups[0].countFrom(1<<id, 0) - c.difs }

func TestAFrameThatIsNotUnderstoodHoldsTheChannelForEIFS(t *testing.T) {
	c := newLine(t, settings{}, 0, 200, 400, 600)
	c.blurt(0, millisecond)
	got := []int64{c.holdsUntil(1), c.holdsUntil(2), c.air().groups[0].countFrom(1<<3, 0)}
	if want := []int64{millisecond, 1364 * microsecond, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnRTSReservesTheChannelAndItsAddresseeWaitsForTheData(t *testing.T) {
	c := newLine(t, settings{}, 0, 200, -200)
	c.send(1)
	c.untilOnAir(1, cts)
	const ctsAndData, acknowledgement = 10 + 248 + 10 + 4336, 10 + 248
	now := c.Events.Now()
	if c.holdsUntil(2)-now != (ctsAndData+acknowledgement)*microsecond || c.holdsUntil(1)-now != ctsAndData*microsecond {
		t.Errorf("the bystander waits %d ns, and the addressee %d", c.holdsUntil(2)-now, c.holdsUntil(1)-now)
	}
}

func TestAnRTSIsNotAnsweredWhileTheChannelIsHeld(t *testing.T) {
	c := newLine(t, settings{}, 0, 100, 600)
	c.send(1)
	c.untilOnAir(0, rts)
	c.blurt(2, 500*millisecond)
	c.wait(millisecond)
	if c.stations[1].frame.kind == cts {
		t.Error("it was answered")
	}
}

func TestASenderThatFindsTheChannelBusyAfterACTSBacksOffAgain(t *testing.T) {
	c := newLine(t, settings{}, 0, 100, -500)
	c.send(1)
	c.untilOnAir(1, cts)
	c.blurt(2, 20*millisecond)
	c.wait(20 * millisecond)
	if len(c.log) > 0 || c.stations[0].window != 63 {
		t.Errorf("got %q, with a window of %d", c.log, c.stations[0].window)
	}
	c.expect("arrived 1 at 1")
}

func TestABackOffCountsOnlyIdleSlots(t *testing.T) {
	c := newLine(t, settings{Seed: 3}, 0, 100)
	c.send(packet.Nobody)
	slots := c.air().groups[0].backOffs[0].left / c.slot
	if slots < 3 {
		t.Fatalf("the seed gives only %d slots", slots)
	}
	c.wait(c.difs + 2*c.slot)
	c.blurt(1, millisecond)
	c.untilOnAir(0, data)
	if got, want := c.Events.Now(), 2*c.difs+millisecond+slots*c.slot; got != want {
		t.Errorf("it began at %d ns, want %d", got, want)
	}
}

func TestACTSStartsTheCountOfRTSAfresh(t *testing.T) {
	c := newLine(t, settings{}, 0, 100)
	c.send(1)
	c.stations[0].shortRetries = shortRetryLimit - 1
	c.untilOnAir(0, data)
	if left := c.stations[0].shortRetries; left != 0 {
		t.Errorf("%d attempts still count", left)
	}
}

func TestEIFSFollowsAFrameThatAShorterOneDestroyed(t *testing.T) {
	c := newLine(t, settings{}, 0, 200, -200)
	c.blurt(1, 2*millisecond)
	c.blurt(2, millisecond)
	if got := c.holdsUntil(0); got != 2*millisecond+c.eifs {
		t.Errorf("it is held until %d ns", got)
	}
}

func TestAFrameThatBeganDuringARoutersOwnSpoilsTheNext(t *testing.T) {
	c := newLine(t, settings{}, 0, 200, -200)
	c.blurt(0, millisecond)
	c.blurt(1, 5*millisecond)
	c.wait(2 * millisecond)
	c.blurt(2, millisecond)
	c.wait(10 * millisecond)
	if slices.Contains(c.log, "heard 3 at 0") {
		t.Errorf("got %q", c.log)
	}
}
