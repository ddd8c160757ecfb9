package reachability

import "bridgehead/net/reach"

// Advertise lists the host on the local network in place of any earlier advert,
// if the doors allow. It fills in the advert's address.
func (m *Manager) Advertise(advert reach.Advert) {
	m.StopAdvert()
	m.advert = &advert
	if doors := m.status.Doors; !doors.Advertise || doors.Private || m.status.Local {
		return
	}
	advert.Address = m.Addr()
	stop, err := reach.Advertise(advert)
	m.stopAdvert = stop
	m.status.Advertised = err == nil
}

// StopAdvert takes the host off the local network's list.
func (m *Manager) StopAdvert() {
	if m.stopAdvert != nil {
		m.stopAdvert()
	}
	m.advert, m.stopAdvert = nil, nil
	m.status.Advertised = false
}
