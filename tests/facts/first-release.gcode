(Boardwright: Asa _and "Bo"_ made this rather long title for the size =)
(Boardwright: 3in board: cut)
(stock: plywood, 457.2 mm x 457.2 mm, 6.35 mm thick)
(stock: already cut to size, on a spoil board)
(tool: 12.7 mm diameter, flat end mill, centre-cutting)
(origin: X0 Y0 at the front left corner of the blank)
(origin: Z0 with the tool's flat end on its top face)
(depth: 3.969 mm at most, in steps of up to 5 mm)
(feed: 800 mm/min, plunge 250 mm/min)
(spindle: 12000 rpm, clockwise)
(safe height: 5 mm)
(run time: about 3 min)
(setting: version = 1)
(setting: game = "swedish")
(setting: title = "Asa _and _"Bo_"_ made this rather long title for)
(setting: the size = 3in board")
(setting: material = "plywood")
(setting: size = "18in")
(setting: piece = "5/8in")
(setting: colors.red = "_aa1122")
(setting: machine.step-down = "5mm")
(setting: machine.origin = "corner")
(setting: machine.hole-color = "_112233")
(caution: not tried on a machine. Run it in the air first.)
G17 G21 G40 G90 G94
G0 Z5
M3 S12000
G4 P5
(hole: GH3)
G0 X371.475 Y400.05
G0 Z1
G1 Z-3.968 F250
G0 Z5
(hole: GH2)
G0 X342.9 Y400.05
G0 Z1
G1 Z-3.968
G0 Z5
(hole: GH1)
G0 X314.325 Y400.05
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 25)
G0 X257.175 Y400.05
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 24)
G0 X228.6 Y400.05
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 23)
G0 X200.025 Y400.05
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 22)
G0 X200.025 Y371.475
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 21)
G0 X200.025 Y342.9
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 20)
G0 X200.025 Y314.325
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 19)
G0 X200.025 Y285.75
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 18)
G0 X200.025 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 17)
G0 X171.45 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 16)
G0 X142.875 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 15)
G0 X114.3 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 14)
G0 X85.725 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 13)
G0 X57.15 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 12)
G0 X57.15 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 11)
G0 X57.15 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 10)
G0 X85.725 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: R1)
G0 X85.725 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: R2)
G0 X114.3 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 9)
G0 X114.3 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 8)
G0 X142.875 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: R3)
G0 X142.875 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: R4)
G0 X171.45 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 7)
G0 X171.45 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 6)
G0 X200.025 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: R5)
G0 X200.025 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: Y5)
G0 X228.6 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 42)
G0 X257.175 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 41)
G0 X285.75 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 40)
G0 X314.325 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 39)
G0 X342.9 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 38)
G0 X371.475 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 37)
G0 X400.05 Y200.025
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 36)
G0 X400.05 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 35)
G0 X400.05 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 34)
G0 X371.475 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: B1)
G0 X371.475 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: B2)
G0 X342.9 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 33)
G0 X342.9 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 32)
G0 X314.325 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: B3)
G0 X314.325 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: B4)
G0 X285.75 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 31)
G0 X285.75 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 30)
G0 X257.175 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: B5)
G0 X257.175 Y228.6
G0 Z1
G1 Z-3.968
G0 Z5
(hole: G5)
G0 X228.6 Y257.175
G0 Z1
G1 Z-3.968
G0 Z5
(hole: G4)
G0 X228.6 Y285.75
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 29)
G0 X257.175 Y285.75
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 28)
G0 X257.175 Y314.325
G0 Z1
G1 Z-3.968
G0 Z5
(hole: G3)
G0 X228.6 Y314.325
G0 Z1
G1 Z-3.968
G0 Z5
(hole: G2)
G0 X228.6 Y342.9
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 27)
G0 X257.175 Y342.9
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 26)
G0 X257.175 Y371.475
G0 Z1
G1 Z-3.968
G0 Z5
(hole: G1)
G0 X228.6 Y371.475
G0 Z1
G1 Z-3.968
G0 Z5
(hole: RH3)
G0 X57.15 Y371.475
G0 Z1
G1 Z-3.968
G0 Z5
(hole: RH2)
G0 X57.15 Y342.9
G0 Z1
G1 Z-3.968
G0 Z5
(hole: RH1)
G0 X57.15 Y314.325
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 5)
G0 X200.025 Y171.45
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 4)
G0 X200.025 Y142.875
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 3)
G0 X200.025 Y114.3
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 2)
G0 X200.025 Y85.725
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 1)
G0 X200.025 Y57.15
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 48)
G0 X228.6 Y57.15
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 47)
G0 X257.175 Y57.15
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 46)
G0 X257.175 Y85.725
G0 Z1
G1 Z-3.968
G0 Z5
(hole: Y1)
G0 X228.6 Y85.725
G0 Z1
G1 Z-3.968
G0 Z5
(hole: Y2)
G0 X228.6 Y114.3
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 45)
G0 X257.175 Y114.3
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 44)
G0 X257.175 Y142.875
G0 Z1
G1 Z-3.968
G0 Z5
(hole: 43)
G0 X257.175 Y171.45
G0 Z1
G1 Z-3.968
G0 Z5
(hole: Y4)
G0 X228.6 Y171.45
G0 Z1
G1 Z-3.968
G0 Z5
(hole: Y3)
G0 X228.6 Y142.875
G0 Z1
G1 Z-3.968
G0 Z5
(hole: YH1)
G0 X142.875 Y57.15
G0 Z1
G1 Z-3.968
G0 Z5
(hole: YH2)
G0 X114.3 Y57.15
G0 Z1
G1 Z-3.968
G0 Z5
(hole: YH3)
G0 X85.725 Y57.15
G0 Z1
G1 Z-3.968
G0 Z5
(hole: BH3)
G0 X400.05 Y85.725
G0 Z1
G1 Z-3.968
G0 Z5
(hole: BH2)
G0 X400.05 Y114.3
G0 Z1
G1 Z-3.968
G0 Z5
(hole: BH1)
G0 X400.05 Y142.875
G0 Z1
G1 Z-3.968
G0 Z5
M5
M2
