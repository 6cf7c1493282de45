package one

import (
	"slices"
	"strings"

	"manet/units"
)

// idleKeys are those that The ONE reads only beside certain other settings, without their sections and digits.
// Where one has an effect, it has been read, or what it belongs to has been listed as lost.
const idleKeys = `groupID nrofHosts nrofInterfaces interface movementModel speed waitTime router bufferSize msgTtl
	sendQueue deleteDelivered okMaps pois routeFile routeType routeFirstStop nodeLocation nrofApplications application
	initialEnergy scanEnergy scanResponseEnergy transmitEnergy energyWarmup activePeriodsOffset activenessOffsetJitter
	activeTimes activePeriods scanInterval mtaPolicy clusterCenter clusterRange busControlSystemNr probs probTakeOtherBus
	ownCarProb workDayLength nrOfOffices officeSize officeWaitTimeParetoCoeff officeMinWaitTime officeMaxWaitTime
	officeLocationsFile homeLocationsFile timeDiffSTD nrOfMeetingSpots meetingSpotsFile minGroupSize maxGroupSize
	minAfterShoppingStopTime maxAfterShoppingStopTime probGoShoppingAfterWork rows spacing randomOffset location
	startLocation endLocation initLocType targetType nmcount transmitSpeeds shoppingControlSystemNr
	class filePath nrofPreload interval size hosts tohosts time prefix
	name rngSeed warmup worldSize mapFile nrofMapFiles`

// noteUnknownKeys names the keys that The ONE ignores, beside those that it reads. A changed copy of it may read them.
func (e *experiment) noteUnknownKeys() {
	section := func(key string) string {
		name, _, _ := strings.Cut(key, ".")
		return name
	}
	inUse := map[string]bool{}
	for _, s := range e.settings {
		inUse[section(s.key)] = inUse[section(s.key)] || s.read
	}
	inUse["Report"], inUse["MessageStatsReport"], inUse["Optimization"] = false, false, false
	idle := strings.Fields(idleKeys)
	var unknown []string
	for _, s := range e.inOrder() {
		name := strings.TrimRight(s.key[strings.LastIndex(s.key, ".")+1:], "0123456789")
		if !s.read && inUse[section(s.key)] && !slices.Contains(idle, name) {
			unknown = append(unknown, units.Quote(s.key))
		}
	}
	if unknown != nil {
		e.notef("The ONE as it is released ignores %s, and so does the import.", strings.Join(unknown, ", "))
	}
}
