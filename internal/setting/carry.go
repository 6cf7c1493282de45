package setting

import (
	"cmp"
	"fmt"
	"strings"

	"manet/dtn"
	"manet/model"
	"manet/sim"
	"manet/units"
)

// contactMedium names the medium that store-and-carry routers choose, and its page of help.
const contactMedium = "contact"

// carries reports whether the routing is one that stores, carries and forwards.
func (c *Config) carries() bool {
	_, carries := c.Chosen(Routing).New.(newCarrier)
	return carries
}

// notCarried is the noEffect of a setting that only such routers have.
func notCarried(c *Config) string {
	return because(!c.carries(), "with --routing "+c.Chosen(Routing).Name+": it is for those that store and carry")
}

// withCarrier is the noEffect of a setting that they lack.
func withCarrier(c *Config) string {
	why := "with --routing " + c.Chosen(Routing).Name + ", whose nodes have a --buffer and lose no transfer"
	return because(c.Scenario.Network != nil && c.carries(), why)
}

func withContacts(c *Config) string {
	return because(c.Files.Contacts != "", "with --contacts, whose file says who meets whom")
}

func carryDeclarations() []Setting {
	return topic(contactMedium, group(networkGroup, Run|Federate, []Setting{
		{
			Name: "buffer", Placeholder: "SIZE", Default: "unlimited", unit: "bytes", perGroup: true, noEffect: notCarried,
			Help:  `let a node store and carry at most SIZE, as in 5MB, or "unlimited"`,
			apply: to(func(c *Config) *int64 { return &c.carrier.Buffer }, bufferSize),
		},
		{
			Name: "drop-policy", Placeholder: "WHICH", Default: dtn.DropPolicies()[0], noEffect: notCarried,
			Help:  "choose which copy a full buffer drops: " + units.Either(dtn.DropPolicies()),
			apply: to(func(c *Config) *string { return (*string)(&c.carrier.DropPolicy) }, model.OneOf(dtn.DropPolicies()...)),
		},
		{
			Name: "send-order", Placeholder: "ORDER", Default: dtn.SendOrders()[0], noEffect: notCarried,
			Help: "choose the order in which a node sends the copies that its router does not rank: " +
				units.Either(dtn.SendOrders()),
			apply: to(func(c *Config) *string { return (*string)(&c.carrier.SendOrder) }, model.OneOf(dtn.SendOrders()...)),
		},
		{
			Name: "delete-delivered", Placeholder: "on|off", Default: "off", noEffect: notCarried,
			Help:  "have a node drop its copy on meeting a destination that has had the message",
			apply: to(func(c *Config) *bool { return &c.carrier.DeleteDelivered }, model.Switch("", "", "").Parse),
		},
	}))
}

func bufferSize(text string) (int64, error) {
	if strings.EqualFold(text, "unlimited") {
		return sim.NoBufferLimit, nil
	}
	return units.Bytes(text)
}

func messageDeclarations() []Setting {
	of := func(c *Config) *sim.RandomMessages { return &c.Scenario.Network.RandomMessages }
	listed := func(c *Config) string { return because(c.hasFlows(), "with flows that are listed") }
	noMessages := func(c *Config) string { return cmp.Or(listed(c), without("random-messages")(c)) }
	nodes := func(text string) (*sim.Between, error) {
		numbers, err := between(text)
		return &numbers, err
	}
	return group(trafficGroup, Run|Federate, []Setting{
		{
			Name: "random-messages", Placeholder: "A..B", unit: "s", separator: "..", noEffect: listed,
			Help:  "send one message between a random pair of nodes every A..B seconds",
			apply: to(func(c *Config) *sim.Between { return &of(c).Gap }, messageGap),
		},
		{
			Name: "message-from", Placeholder: "A..B", separator: "..", Topic: contactMedium, noEffect: noMessages,
			Help:  "have only the nodes A..B send random messages",
			apply: to(func(c *Config) **sim.Between { return &of(c).From }, nodes),
		},
		{
			Name: "message-to", Placeholder: "A..B", separator: "..", Topic: contactMedium, noEffect: noMessages,
			Help:  "have only the nodes A..B receive random messages",
			apply: to(func(c *Config) **sim.Between { return &of(c).To }, nodes),
		},
	})
}

func messageGap(text string) (sim.Between, error) {
	gap, err := timeSpan(text)
	if err != nil || gap.High == 0 {
		return sim.Between{}, fmt.Errorf("is %q: it must be the seconds between messages, such as 30 or 25..35", text)
	}
	return *gap, nil
}

// sizes reads one size, or a range of them.
func sizes(text string) (sim.Between, error) {
	low, high := units.Ends(text)
	least, lowErr := units.Bytes(low)
	most, highErr := units.Bytes(high)
	if lowErr != nil || highErr != nil || least > most || most > sim.MaxBytes {
		return sim.Between{}, fmt.Errorf("is %q: it must be from 1 to %d whole bytes, as in 512 or 2kB, "+
			"or a range such as 500kB..1MB", text, int64(sim.MaxBytes))
	}
	return sim.Between{Low: least, High: most}, nil
}

// completeCarrying refuses a routing that does not go with its medium, or with contacts.
func (c *Config) completeCarrying(refuse refuser) {
	routing, medium := c.Chosen(Routing), c.Chosen(Medium)
	_, onContacts := medium.New.(sim.ContactMedium)
	refuse(c.carries() && !onContacts,
		"--routing %s sends whole messages over contacts, so it cannot take --mac %s: leave that out",
		routing.Name, medium.Name)
	refuse(!c.carries() && onContacts,
		"--mac %s is for routers that store and carry, such as epidemic: --routing %s takes another",
		medium.Name, routing.Name)
	refuse(routing.NeedsPlaces && c.Files.Contacts != "" && c.command != Topology,
		"--routing %s goes by where nodes are, which --contacts does not say", routing.Name)
}
