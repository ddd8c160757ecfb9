package figure

import "image"

// shelves packs rectangles into rows on a square page.
type shelves struct {
	side int
	rows []shelf
	used int // height taken by the rows
}

type shelf struct{ top, height, used int }

// place reserves room for a rectangle and returns its corner.
func (s *shelves) place(size image.Point) (corner image.Point, ok bool) {
	// Heights are rounded up so that parts of nearly one size share a row.
	step := max(1, s.side/128)
	height := (size.Y + step - 1) / step * step
	for i := range s.rows {
		if row := &s.rows[i]; row.height == height && row.used+size.X <= s.side {
			row.used += size.X
			return image.Pt(row.used-size.X, row.top), true
		}
	}
	if size.X > s.side || s.used+height > s.side {
		return image.Point{}, false
	}
	s.rows = append(s.rows, shelf{top: s.used, height: height, used: size.X})
	s.used += height
	return image.Pt(0, s.used-height), true
}

// placeAll reserves room for every sprite, or reports that the page is full.
func (s *shelves) placeAll(sprites []*image.RGBA) (corners []image.Point, ok bool) {
	for _, sprite := range sprites {
		corner, ok := s.place(sprite.Rect.Size())
		if !ok {
			return nil, false
		}
		corners = append(corners, corner)
	}
	return corners, true
}
